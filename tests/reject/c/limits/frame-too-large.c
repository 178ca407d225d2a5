void use(char *);
void huge(void) { // error: limit of 1 GiB on the stack
    char array[1L << 32];
    use(array);
}

struct large { char bytes[1L << 32]; };
void take(struct large);
void pass(struct large *p) { take(*p); } // error: limit of 1 GiB on the stack
