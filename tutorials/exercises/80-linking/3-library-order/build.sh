# The tutor makes the library first. To try this yourself, so must you:
#   rcc -c tax.c && ar rcs libtax.a tax.o
rcc -L. -ltax main.c -o shop
