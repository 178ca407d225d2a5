rcc -I new -I old main.c -o shop
