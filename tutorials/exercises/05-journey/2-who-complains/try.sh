# Says which step rejects a file: sh try.sh a.c
if ! rcc -E "$1" -o /dev/null; then echo preprocessor
elif ! rcc -c "$1" -o /dev/null; then echo compiler
elif ! rcc "$1" -o /dev/null; then echo linker
fi
