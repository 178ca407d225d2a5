rcc -finput-charset=latin1 menu.c -o menu
