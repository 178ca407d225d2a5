# The tutor makes the library first. To try this yourself, so must you:
#   rcc -c tax.c && ar rcs libtax.a tax.o
rcc main.c -L. -ltax -o shop
