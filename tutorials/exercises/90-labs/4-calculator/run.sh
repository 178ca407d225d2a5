rcc run calculator.c
