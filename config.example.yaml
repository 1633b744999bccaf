# Fusion Gateway's configuration. Copy this file, set your provider, and run: make start CONFIG=config.yaml
# Only `providers` is needed. The other values are the defaults, and docs/configuration.md describes each.
format: 1

providers:
  - name: openrouter
    preset: openrouter             # fills in protocol and base_url
    api_key: ${OPENROUTER_API_KEY} # or the key itself
  # Any other compatible service:
  # - name: relay
  #   protocol: openai             # or anthropic, responses
  #   base_url: https://relay.example/v1
  #   api_key: ${RELAY_KEY}        # or a list of keys, tried in order
  #   models: []                   # empty: ask the provider
  #   proxy: system                # or direct, or an http or socks5 URL
  #   headers: {}
  #   extra_body: {}               # merged into every request
  #   max_concurrency: 4
  #   first_token_timeout_s: 60
  #   price_multiplier: 1

# Corrections to what is known about a model. Prices are US dollars for a million tokens.
# models:
#   relay/some-model:
#     enabled: true
#     protocol: openai
#     family: some
#     maker: someone
#     context_window: 128000
#     max_output: 8192
#     tools: true
#     vision: false
#     strength: 140
#     price: {input: 1.0, cached_input: 0.1, output: 4.0}

# Tools for agents, which name these servers. docs/agents.md says how.
# mcp_servers:
#   files:
#     command: mcp-server-filesystem
#     args: [./notes]
#     env: {LOG_LEVEL: error}
#   tracker:
#     url: https://tracker.example/mcp
#     headers: {Authorization: "Bearer ${TRACKER_TOKEN}"}

server:
  host: 127.0.0.1
  port: 8787
  api_key:   # generated; `fusion-gateway key` prints it
  admin_key: # generated
  allowed_hosts: []
  allowed_origins: []
  max_body_mb: 32
  keys: {} # Further client keys, as in {ci: {key: "${CI_KEY}", daily_cost_limit: 2}}

aliases:
  "claude-*haiku*": fusion-single
  "claude-*": fusion-auto

# Keywords left blank below are the built-in ones. Your own list or table replaces them.
router:
  critical_keywords:
  complex_keywords:
  simple_keywords:
  agent_keywords:
  pushback_keywords:
  complex_with_tools: fusion-review # or any other panel
  short_message_chars: 50
  scope: latest # or all

assigner:
  same_family_penalty: 90
  same_maker_penalty: 45
  unhealthy_penalty: 1000
  cheap_bonus: 20
  cheap_keywords: [mini, flash, haiku, nano]
  flagship_bonus: 20
  flagship_keywords: [opus, reasoner]
  strength_weight: 10
  age_penalty: 1
  price_penalty: 5
  include: ["*"]
  exclude: ["*:free"]

roles:
  architect:
    model: auto # or provider/id, or a list to fall back along
    temperature: 0.4
    effort:
    keywords:
    prompt:
  implementer:
    model: auto
    temperature: 0.3
    effort:
    keywords: {coder: 35, deepseek: 24, qwen: 18, claude: 14}
    prompt:
  critic:
    model: auto
    temperature: 0.5
    effort:
    keywords:
    prompt:
  judge:
    model: auto
    temperature:
    effort:
    keywords:
    prompt:
  single:
    model: auto
    temperature:
    effort:
    keywords:
    prompt:

# Panels of your own, each served as the model fusion-NAME. A role of your own goes under roles, with the keys above.
# panels:
#   audit: {strategy: advise, workers: [architect, critic], judge: judge}
#   trio: {strategy: vote, workers: [relay/some-model, auto, auto], timeout_s: 60, deadline_s: 200, grace_s: 60}

routes:
  fast: {timeout_s: 30, deadline_s: 120, grace_s: 15}
  critical: {timeout_s: 60, deadline_s: 200, grace_s: 60}

panel:
  max_retries: 2
  min_workers: 2
  max_tokens: 8192
  checkpoints: {before_edit: critical, after_failures: always}

judge:
  convergence_threshold: 0.12
  sections: [Final plan, Verification checklist, Next steps]
  sections_mode: auto # or always, never
  timeout_s: 120
  thinking_timeout_s: 600

budget:
  hourly_call_limit: 200
  daily_call_limit: 2000
  auto_downgrade_at: 0.9
  daily_cost_limit:   # US dollars
  monthly_cost_limit:
  daily_token_limit:
  on_limit: refuse # or downgrade
  unknown_price: {input: 5, output: 25}
  store: # A team's, such as redis://127.0.0.1:6379/0

catalogue:
  refresh: weekly # or never

privacy:
  mask_secrets: true

health:
  probe: candidates # or all, off
  interval_s: 300
  timeout_s: 15

logging:
  enabled: true
  dir: # runs/ in the data folder
  retention_days: 7
  max_size_mb: 2000

agents:
  max_concurrent_runs: 16
  public_runs_per_minute: 30
  public_runs_per_day: 500
