rcc -DSIZE=1 size.h
rcc -DSIZE=1 -include size.h main.c -o small
rcc -DSIZE=9 -include size.h main.c -o large
