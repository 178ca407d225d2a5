rcc cube.c -lm -o cube
