# The tutor has already run: rcc -c tax.c && ar rcs libtax.a tax.o
rcc main.c -L. -ltax -o shop
