rcc run expander.c
