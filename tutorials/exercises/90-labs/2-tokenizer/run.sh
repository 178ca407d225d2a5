rcc run tokenizer.c
