char c;
int i;
unsigned int u;
long l;
float f;

void sums(void) {
    (void)(c + c);
    (void)(i + u);
    (void)(u + l);
    (void)(l + f);
}
