rcc -O2 -c menu.c
rcc -O2 -c order.c
rcc -O2 -flto --dump-stage=passes order.o menu.o -o order
