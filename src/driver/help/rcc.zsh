#compdef rcc
# Completions for rcc, in zsh.

_rcc() {
    local answer word entry has_files
    local -a finished unfinished
    for answer in ${(f)"$(${~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"}; do
        word=${answer%%$'\t'*}
        entry=${word//:/\\:}${${answer#*$'\t'}:+:${answer#*$'\t'}}
        case $word in
            :files) has_files=1 ;;
            *[=,-]) unfinished+=($entry) ;;
            *) finished+=($entry) ;;
        esac
    done

    local matches=$compstate[nmatches]
    _describe rcc finished -- unfinished -S ''
    if [[ -n $has_files ]]; then
        compset -P '-*=' || compset -P '-[ILo]'
        _files
    fi
    (( compstate[nmatches] > matches ))
}

# The file is either loaded from $fpath, as the function's body, or read with `source`.
if [[ $funcstack[1] == _rcc ]]; then
    _rcc "$@"
else
    compdef _rcc rcc
fi
