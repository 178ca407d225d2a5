mkdir -p shop
rcc -shared -fPIC tea.c -o shop/libtea.so
rcc guest.c -Lshop -ltea -o shop/guest
