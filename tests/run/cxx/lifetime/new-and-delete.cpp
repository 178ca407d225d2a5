// Memory is freed with its size, even when a constructor throws, and an array remembers its length.
extern "C" int printf(const char *, ...);
extern "C" void *malloc(unsigned long);
extern "C" void free(void *);
int alive, limit = 99;
struct Counted {
    Counted() { if (alive == limit) throw 0; alive++; }
    virtual ~Counted() { printf("~%d", alive--); }
    static void *operator new(unsigned long size) { printf("new %lu ", size); return malloc(size); }
    static void *operator new[](unsigned long size) { return operator new(size); }
    static void operator delete(void *memory, unsigned long size) { printf(" delete %lu\n", size); free(memory); }
    static void operator delete[](void *memory, unsigned long size) { operator delete(memory, size); }
};
struct First { virtual ~First() {} long padding; };
struct Both : First, Counted {};
int main() {
    delete static_cast<Counted *>(new Both);
    delete[] new Counted[2][2];
    limit = 2;
    try { new Counted[3]; } catch (int) {}
    int negative = -1;
    try { new int[negative]; } catch (...) { printf("bad length\n"); }
    int *zeros = new int[limit + 2]{7};
    printf("%d %d\n", zeros[0], zeros[3]);
    delete[] zeros;
}
// stdout: new 24 ~1 delete 24
// stdout: new 40 ~4~3~2~1 delete 40
// stdout: new 32 ~2~1 delete 32
// stdout: bad length
// stdout: 7 0
