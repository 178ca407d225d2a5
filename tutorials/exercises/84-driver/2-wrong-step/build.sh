rcc -c bill.c
rcc -DTAX=10 bill.o -o bill
