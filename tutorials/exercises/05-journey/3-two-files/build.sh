rcc main.c -o shop
