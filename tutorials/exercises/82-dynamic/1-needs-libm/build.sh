rcc cube.c -o cube
