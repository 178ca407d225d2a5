rcc -I old -I new main.c -o shop
