# Completions for rcc, in fish.

function __rcc_answers
    set -l words (commandline --current-process --cut-at-cursor --tokenize)
    set -l word (commandline --current-token --cut-at-cursor)
    rcc --complete $words[2..] "$word" 2>/dev/null
end

complete --command rcc --arguments '(__rcc_answers | string match --invert :files)'
complete --command rcc --condition 'not contains -- :files (__rcc_answers)' --no-files
