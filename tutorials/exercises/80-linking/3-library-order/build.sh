# The tutor has already run: rcc -c tax.c && ar rcs libtax.a tax.o
rcc -L. -ltax main.c -o shop
