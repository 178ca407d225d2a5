mkdir -p size.h.gch
rcc -DSIZE=1 size.h -o size.h.gch/small
rcc -DSIZE=9 size.h -o size.h.gch/large
rcc -DSIZE=1 -include size.h main.c -o small
rcc -DSIZE=9 -include size.h main.c -o large
