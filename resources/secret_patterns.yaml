# The shapes of other people's secrets. A rule's pattern is tried only where one of its triggers stands, whatever
# its case, and sees at most `reach` bytes (1,200 unless given). Patterns are PCRE in extended mode, over bytes.
# What a pattern matches, from \K if it has one, is the secret.
#
# `at` says where the pattern starts:
#   word     at the trigger, which must begin a word
#   name     at the start of the name that holds the trigger, which must be followed by ":", "=" or ">"
#   trigger  at the trigger
#   begin    at the trigger. The secrets are the `key_line`s that follow the match
#   end      at the trigger. The secrets are the `key_line`s that lead up to it
#
# Text may be JSON-escaped any number of times. So no secret may end inside an escape, or pass a quote that
# could end a JSON string.

# <<name>> stands for one of the parts above it.
parts:
  newline: >-
    (?: \r?\n | (?:\\++r)? \\++n )
  gap: >-
    (?: [ \t] | \\++t ){0,40}+
  quote: \\*+["']
  escape: \\++[^nrt"'\s\\]
  ordinary_word: >-
    (?i: true|false|null|none|nil|undefined|empty|unset|unknown|default|enabled?|disabled?|required|optional|always|never
    |auto|automatic|inherit|include|omit|same-origin|read|write|basic|bearer|digest|oauth2?|anonymous|public|private
    |internal|external|hidden|masked|redacted|string|str|bytes|text|number|integer|boolean|bool|object|varchar
    |password|passwd|pass|pwd|secret|token|key|api[_-]?key|value|user(?:name)?|admin|root|guest|postgres|mysql|redis
    |test|testing|demo|dummy|example|sample|placeholder|change[_-]?(?:me|it)|todo|development|production|localhost
    |ollama|lm-?studio|not[_-](?:needed|required|set|used)|(?:sk-)?no[_-]key(?:[_-]required)?|x-oauth-basic )
  # A reference, a template, a blank to fill in, a path or an address.
  stand_in: >-
    (?: \$[{(] | \$(?:[A-Z_][A-Z\d_]*+|[a-z_][A-Za-z_]*+|env:\w+)(?![\w$!\#%^*]) | [\#%]?\{ | %[(sdrv] | %\w+% | <[\w\ .-]++> | \\++u003c
    | \*{3} | \.{3} | [\w-]{0,12}? (?: (?i:x{4,}+)(?!\w) | \.{3} | \*{3} | \xe2\x80[\xa6\xa2] ) | (?i:your|insert|replace|enter)[_\ -]
    | (?:~|\.\.?)/ | /(?:[a-z._-]++/)+ | [A-Z]:\\ | [a-z][a-z\d+]*+:// | !\w+\  | -----BEGIN )
  no_value: >-
    (?: <<ordinary_word>> (?: [\s"'\\`,;&)<] | \.?$ | \.[\s"\\] ) | <<stand_in>> )
  # What follows a name in a program: a call, an index, a member or a cast.
  code: >-
    (?: [(\[{<|>] | [*&!@:-]{0,2} [A-Za-z_]\w*+ (?: (?:\??\.|->|::) [A-Za-z_]\w*+ )*+ [(\[<{]
    | [*&!@]? [A-Za-z_]++\d?+ (?: (?:\??\.|->|::) [A-Za-z_]++\d{0,2}+ )++ (?![\w!@\#$%^*.-]) | 0x[\da-fA-F]{1,16}+\b
    | [*&] [A-Za-z_]++ (?![\w!@\#$%^*]) | (?:u?int|[uif]|float|[Bb]ytes|U?Int)\d++(?:_t|Array)?\b )
  identifier: >-
    (?: [A-Za-z_]*+ \d?+ | [A-Z\d]++(?:_[A-Z\d]++)++ | [A-Za-z]++\d{0,3}+(?:_[A-Za-z]++\d{0,3}+)++ ) [;,)]*+ (?![^\s"'\\`])
  # A label or a constant that talks of a secret, such as "New password" or "db_password".
  label: >-
    (?: [A-Za-z\ ,.-]{0,60}? (?: [\ _.-](?i:pass|secret|token|key) | (?i:pass\w{0,6}|secret|token|key)[\ _.:-] | [a-z](?:Pass|Secret|Token|Key) )
    [A-Za-z\ _,.:!?-]*+ | [A-Z]++(?:_[A-Z]++)++ | [A-Z][a-z]++(?:\ [A-Za-z,']++)++[.:!?]? | [\x80-\xff\ :]++ ) \\*+["']
  random: >-
    (?= [\w+/=.~-]{0,64}? (?: \d[+/]*+[A-Za-z] | [A-Za-z]\d{2} | [A-Za-z][_-]\d{4} ) | [A-Za-z+/]{40} ) (?! (?i:sha\d{1,3}|md5)[:-] )
  bare: >-
    (?: [^\s"'`\\] | <<escape>> | (?<=\w)['`](?=\w) )
  bare_value: >-
    (?: (?![&;,][\w.-]++=|[;,)}\]]++(?![^\s"'`\\])|</) <<bare>> )
  line_end: >-
    (?= [ \t]*+ (?: [\r\n"`] | \\++[nr"] | (?<=[ \t])\# | $ ) )
  double_quoted: >-
    (?: [^"\\\r\n] | \g{-1}\\\g{-1}" | \\++[^nr"\r\n\\] )
  single_quoted: >-
    (?: [^'"\\\r\n] | \\*+"(?![,:}\]\s]) | \\++[^nr"'\r\n\\] )
  # The quote may have ended a string: "password=" + typed
  opens: (?! [\s,:;)}\]] | [+.][\w$.()]++[+.]\\*+["'] | <<ordinary_word>><<quote>> | <<stand_in>> )
  quoted: >-
    (?: (\\*+)" \K <<opens>> <<double_quoted>>{4,}+ (?= \\*+" | $ )
    | ' \K <<opens>> <<single_quoted>>{4,}+ (?= \\*+' | $ ) )
  assigned: >-
    (?: <<quote>> \]? )? <<gap>> (?: :\ ?(?:str|string|String|&str)\ ?= | := | => | [:=] ) <<gap>>
  stage: >-
    (?i: [_-]? (?: \d{1,2} | prod(?:uction)? | dev | staging | test | live | old | new | base | value | b64 | base64 ) )?
  password_name: >-
    [\w.-]*? (?: (?i: pass(?:word|wd|phrase) | secret(?:[_-]?(?:access[_-]?)?key)? | api[_-]?key )
    | (?<![A-Za-z])(?i:pass) | (?<=[a-z])(?:Pass|Pwd) | (?<=[_.-])(?i:pwd)
    | (?<!\w)(?:Pwd|pwd) ) <<stage>>
  token_name: >-
    [\w.-]*? (?i: token | (?:api|access|secret|private|auth|account|app|client|master|admin|signing|encryption|license
    |subscription|service|role) [_.-]? key (?:[_-]data)? | credentials? | (?<![a-z])auth ) <<stage>>
  capitals: (?= [A-Z\d_]++ (?![\w.-]) )
  line_prefix: >-
    (?: (?: [\w./-]{1,120}?[:-] )? [ ]*+ \d{1,7}+ (?: \t | \\++t | \xe2\x86\x92 | \\++u2192 | [:|-] ) )?
    (?: [ \t>\#-] | \\++t | \+(?=[ \t]) | <<quote>> ){0,60}+
  line_break: >-
    (?: (?: <<quote>> )? [ ,+\\]{0,4}? <<newline>> <<line_prefix>> )
  base64: >-
    (?: [A-Za-z\d+/=] | \\++/ | \\++u00(?:2[bB]|3[dD]) )

# One line of a private key. Each is a secret of its own, so that line numbers, indentation and escapes stay as they are.
key_line: >-
  (?: (?: <<line_break>> (?: (?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\"]{0,100}+ )? ){1,6} \K
      (?: <<base64>>{40,}+ | <<base64>>{16,}+ (?![ ]\w|[(:_-]\w|\.\w) | <<base64>>{2,}+ (?= (?:<<line_break>>(?:=\w{4}<<line_break>>)?)? -*+END )
        | (?=[a-z]*+[A-Z\d+/][a-z]*+[A-Z\d+/]) <<base64>>{4,}+ (?= $ | \\*+" | \.{3} | \xe2\x80\xa6 | <<newline>> ) )
    | (?: ^ | [ \]\xa6.] ) \K (?: <<base64>>{40,}+ | (?<![^ ]) <<base64>>++ (?=\ -----END) ) )

rules:
  - name: AWS access key id
    at: word
    triggers: [akia, asia, abia, acca]
    pattern: (?:AKIA|ASIA|ABIA|ACCA) [A-Z\d]{16,}+ (?![a-z])
  - name: GitHub
    at: word
    triggers: [ghp_, gho_, ghu_, ghs_, ghr_, github_pat_]
    pattern: gh[pousr]_ [A-Za-z\d]{20}\w*+ | github_pat_ \w{30,}+
  - name: GitLab
    at: word
    triggers: [glpat-, gldt-, glrt-, glptt-, glcbt-, gloas-]
    pattern: gl[a-z]++- [\w-]{20,}+ (?:\.\w{2}\.\w{9})?
  - name: OpenAI, Anthropic, OpenRouter, DeepSeek and others of their form
    at: word
    triggers: [sk-]
    pattern: sk- (?= (?:proj|ant|or|svcacct|admin)- | [\w-]*?[A-Z\d] | [a-z]{20} ) (?![\w-]{0,12}?(?i:x{8}|your)) [\w-]{20,}+
  - name: Google
    at: word
    triggers: [aiza, ya29., gocspx-]
    pattern: AIza [\w-]{30,}+ | ya29\. [\w-]{1,4}+\.?[\w-]{20,}+ | ya29\. [\w-]{20,}+ | GOCSPX- [\w-]{20,}+
  - name: Slack
    at: word
    triggers: [xox, xapp-]
    pattern: (?:xox[abeprs]|xapp) - \d [A-Za-z\d-]{10,}+
  - name: Webhooks of Slack and Discord
    at: word
    triggers: [hooks.slack.com/, discord.com/api/webhooks/]
    pattern: >-
      (?: hooks\.slack\.com/services/\w++/\w++/ | discord\.com/api/webhooks/\d++/ ) \K [\w-]{20,}+
  - name: Stripe
    at: word
    triggers: [sk_live_, sk_test_, rk_live_, rk_test_, whsec_]
    pattern: >-
      (?: [sr]k_(?:live|test) | whsec ) _ [A-Za-z\d]{16,}+
  - name: npm, Hugging Face, Groq, xAI, Perplexity, Replicate, DigitalOcean, Shopify
    at: word
    triggers: [npm_, hf_, gsk_, xai-, pplx-, r8_, dop_v1_, shpat_]
    pattern: >-
      (?: npm_ | hf_ | gsk_ | xai- | pplx- | r8_ | dop_v1_ | shpat_ ) [A-Za-z\d]{30,}+
  - name: PyPI, Docker Hub, Vault, NVIDIA, age
    at: word
    triggers: [pypi-age, dckr_pat_, hvs., nvapi-, age-secret-key-]
    pattern: >-
      (?: pypi-AgE | dckr_pat_ | hvs\. | nvapi- | AGE-SECRET-KEY- ) [\w-]{24,}+
  - name: SendGrid
    at: word
    triggers: [sg.]
    pattern: SG\. [\w-]{22} \. [\w-]{40,}+
  - name: JSON Web Token
    at: word
    triggers: [eyj]
    reach: 16000
    pattern: >-
      eyJ [\w-]{8,}+ \. [\w-]{8,}+ (?: \. [\w-]++ ){0,3}+
  - name: Private key
    at: begin
    triggers: ['-begin ']
    pattern: >-
      -BEGIN\ [A-Z\d ]{0,20}? PRIVATE\ KEY (?:\ BLOCK)? -{5}
  - name: Private key whose start was cut off
    at: end
    triggers: ['-end ']
    reach: 4000
    pattern: >-
      -END\ [A-Z\d ]{0,20}? PRIVATE\ KEY
  - name: Bearer token
    at: word
    triggers: ['bearer ']
    reach: 4000
    pattern: >-
      (?i:bearer) [ ]++ \K (?!<<no_value>>) (?: <<random>> | (?=[A-Za-z]{24}) ) [\w+/=~-]{12,}+ (?:\.[\w+/=~-]++)*+
  - name: Authorization header
    at: name
    triggers: [authorization]
    reach: 4000
    pattern: >-
      [\w-]*? (?i:authorization) <<assigned>> (?:<<quote>>)?
      (?: (?i:basic|bearer|token|bot|apikey) [ ]++ \K (?!<<no_value>>|[a-z]{1,15}\b(?!-)|[A-Z_]++\b) | \K (?!<<code>>) <<random>> )
      [\w+/=~-]{8,}+ (?:\.[\w+/=~-]++)*+
  - name: Cookie header
    at: name
    triggers: [cookie]
    reach: 4000
    pattern: >-
      (?i:(?:set-)?cookie) <<assigned>> (?:<<quote>>)? \K
      (?= (?:[\w.-]++=[^\s;"'\\]*+;\ ){0,20}? [\w.-]++= <<random>> [\w+/=.%-]{16} ) [^\r\n"'`\\]++
  - name: Password in a URL
    at: trigger
    triggers: ['://', ':\/', ':\\/']
    pattern: >-
      : \\*+/ \\*+/ [^\s:/"'\\<>]{0,200}+ : \K (?! <<no_value>> | <<ordinary_word>>@(?![^\s/@"]*+@) | \d++[,;?\#] )
      (?: [^\s/@"'`\\<>] | @(?=[^\s/@"'`\\<>,]*+@) ){3,}+ (?= @[\w\[$\{] )
  - name: Password or token as an option of a command
    at: trigger
    triggers: ['--password ', '--token ', '--api-key ']
    pattern: >-
      --[a-z-]++ [ ]++ (?: <<quoted>> | \K (?! <<no_value>> | [-\[<] | <<identifier>> ) (?=[^\s"\\]*?\d) <<bare_value>>{6,}+ )
  - name: Password of curl
    at: word
    triggers: ['curl ']
    pattern: >-
      curl (?:\ [^\s\\]++){0,8}? \ (?:-u|--user)\ (?:<<quote>>)? [\w.@-]++ : \K (?!<<no_value>>) <<bare_value>>{4,}+
  - name: Value named as a password
    at: name
    triggers: [pass, pwd, secret, apikey, api_key, api-key]
    pattern: >-
      (?: <<capitals>> <<password_name>> (?: = | :[ ]++ ) \K
          (?! <<no_value>> | = | (?=<<code>>) (?: [^\s"'\\]*[(\[)\],;](?![^\s"'\\]) | [a-z]++\.[a-z_.]*+[A-Z_]*+(?!\w) ) | [A-Z]++(?:_[A-Z]++)++\b | \w++,(?!\w) )
          <<bare_value>>{4,}+
        | <<password_name>>
          (?: <<assigned>> (?! [bru]?<<quote>> <<label>> ) [bru]? <<quoted>>
            | = \K (?! <<no_value>> | = | <<code>> | <<identifier>> ) <<bare_value>>{4,}+
            | <<gap>> [:=] <<gap>> \K (?! <<no_value>> | [=:] | <<code>> | <<identifier>> | [A-Za-z-]++[.:]?(?![^\s"\\]) | [\x80-\xff] )
              <<bare_value>>{6,}+ <<line_end>>
            | (?<=(?i:password|passwd)) (?: :[ ]++ | = ) \K (?! <<no_value>> | [a-z]*?(?:pass|pwd|secret) ) [a-z][a-z-]{5,}+\d? (?![ \t]*+\#) <<line_end>>
            | > \K (?!<<no_value>>) [^\s<"\\]{4,}+ (?=<\\*+/) ) )
      | <<capitals>> <<password_name>> = <<quoted>>
  - name: Value named as a token or a key
    at: name
    triggers: [token, key, credential, auth]
    reach: 8000
    pattern: >-
      <<capitals>> <<token_name>> = (?:<<quote>>)? \K
        (?! <<no_value>> | <<code>> | [=,:;)}\]] | [A-Z]++(?:_[A-Z]++)++\b | [A-Za-z]{1,11}+(?![\w-]) | \d{1,11}+\b ) <<bare_value>>{8,}+
      | (?: <<token_name>> | <<capitals>> \w*?_KEY <<stage>> )
        (?: <<assigned>> [bru]? <<quote>> \K (?!<<no_value>> | [A-Z\d]++(?:_[A-Z\d]++)++\b) <<random>> (?:[\w+/=.~:|-]|\\++/){10,}+ (?= <<quote>> | $ )
          | <<gap>> [:=] <<gap>> \K (?! <<no_value>> | <<code>> | <<identifier>> ) <<random>> [\w+/=~-]{12,}+ (?:\.[\w+/=~-]++)*+ (?![(\[]) )

# The values of a provider's headers and of an MCP server's headers and variables are the gateway's own secrets...
settings:
  # ...under these names,
  secret_name: >-
    (?i) (?: key | auth | authorization | token | secret | pass(?:word|wd|phrase)? | credentials? ) <<stage>> $
  # and under these if they look random,
  related_name: (?i) key | auth | token | secret | password
  random_value: >-
    ^ (?! <<no_value>> | <<identifier>> ) (?: <<random>> | (?=\S{20}) )
  # but never when they are one of these.
  ordinary_value: ^ <<ordinary_word>> $
