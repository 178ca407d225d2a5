rcc run folder.c
