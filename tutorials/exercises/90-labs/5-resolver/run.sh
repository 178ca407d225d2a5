rcc run resolver.c
