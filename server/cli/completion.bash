# Completion of koth for bash, with bash-completion. The program says what may come next.

_koth() {
    # shellcheck disable=SC2034 # _init_completion sets all four
    local cur prev words cword kind text
    _init_completion -n =: || return
    local program=${1/#\~\//$HOME/} typed=("${words[@]:1:cword-1}" "$cur")
    cur=${cur##*=}

    while IFS=$'\t' read -r kind text _; do
        case $kind in
        word) [[ $text != "$cur"* ]] || COMPREPLY+=("$text") ;;
        files) _filedir ;;
        bots) _filedir lua ;;
        folders) _filedir -d ;;
        esac
    done < <("$program" --complete "${typed[@]}" 2>/dev/null)
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
}

complete -F _koth koth
