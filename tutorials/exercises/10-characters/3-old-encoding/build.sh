rcc menu.c -o menu
