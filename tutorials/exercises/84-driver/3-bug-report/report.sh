rcc -Iinclude -DCUPS=2 shop.c -o shop
