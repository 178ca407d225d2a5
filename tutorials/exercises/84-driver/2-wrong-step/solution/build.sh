rcc -DTAX=10 -c bill.c
rcc bill.o -o bill
