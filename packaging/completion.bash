# shellcheck shell=bash
# Completion for fusion-gateway. It reads the program's own help, so it knows each command and its options.

# Prints what may follow the given words, which are those typed so far without the options.
_fusion_gateway_words() {
    local help line usage
    help=$("$1" --help 2>/dev/null) || return
    shift
    grep -m 1 '^Usage:' <<<"$help" | grep -oE -- '--[a-z-]+'
    (($#)) || echo --tray --version --help
    while IFS= read -r line; do
        read -r -a usage <<<"${line%%  *}"
        local typed place=0
        for typed in "$@"; do
            [[ ${usage[place]} == [a-z]* ]] || break
            [[ "|${usage[place++]}|" == *"|$typed|"* ]] || continue 2
        done
        if [[ ${usage[place]} == [a-z]* ]]; then
            echo "${usage[place]//|/ }"
        else
            grep -oE -- '--[a-z-]+' <<<"${usage[*]}"
            # The description of connect ends with the clients' names.
            [[ ${usage[$#]} == CLIENT ]] && sed -nE 's/,| or / /g; s/.*Set up //p' <<<"$help"
        fi
    done < <(sed -n '/^Commands:/,/^$/s/^  \([a-z]\)/\1/p' <<<"$help")
}

_fusion_gateway() {
    local current=${COMP_WORDS[COMP_CWORD]} typed=() place words
    for ((place = 1; place < COMP_CWORD; place++)); do
        case ${COMP_WORDS[place]} in
        --config | --data-dir | --port | --model | --models | --save) ((++place < COMP_CWORD)) || return 0 ;;
        -*) ;;
        *) typed+=("${COMP_WORDS[place]}") ;;
        esac
    done
    words=$(_fusion_gateway_words "${COMP_WORDS[0]/#\~/$HOME}" "${typed[@]}")
    # With nothing to offer, the shell completes the names of files.
    [[ $current == -* ]] || words=$(grep -v '^--' <<<"$words")
    # The bash of macOS has no mapfile.
    read -r -d '' -a COMPREPLY < <(compgen -W "$words" -- "$current" | sort -u) || true
}

complete -o default -F _fusion_gateway fusion-gateway
