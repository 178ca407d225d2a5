rcc run splicer.c
