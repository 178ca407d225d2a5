rcc -Iinclude -DCUPS=2 -E shop.c -o shop.i
