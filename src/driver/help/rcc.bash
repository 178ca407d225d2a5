# Completions for rcc, in bash.

_rcc() {
    # COMP_WORDS is also split at each `=`, so the words come from the line. Bash replaces only $2, the end of the last.
    local line=${COMP_LINE:0:COMP_POINT} words answer
    read -ra words <<<"$line"
    [[ $line == *[[:space:]] ]] && words+=("")
    local kept=${words[-1]%"$2"}

    COMPREPLY=()
    while IFS=$'\t' read -r answer _; do
        if [[ $answer != :files ]]; then
            COMPREPLY+=("${answer#"$kept"}")
        elif ((${#COMPREPLY[@]} == 0)); then
            compopt -o default 2>/dev/null
        else
            compopt -o filenames 2>/dev/null
            mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
        fi
    done < <("${1/#\~/$HOME}" --complete "${words[@]:1}" 2>/dev/null)

    if [[ ${COMPREPLY[0]-} == *[=,-] ]]; then
        compopt -o nospace 2>/dev/null
    fi
}

complete -F _rcc rcc
