void use(char *);
void huge(void) { // error: limit of 1 GiB on the stack
    char array[1L << 32];
    use(array);
}
