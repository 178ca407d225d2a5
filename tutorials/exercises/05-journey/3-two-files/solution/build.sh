rcc main.c tax.c -o shop
