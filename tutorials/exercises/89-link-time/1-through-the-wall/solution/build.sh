rcc -O2 -flto -c menu.c
rcc -O2 -flto -c order.c
rcc -O2 -flto --dump-stage=passes order.o menu.o -o order
