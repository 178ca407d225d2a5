extern "C" int printf(const char *, ...);
using size_t = decltype(sizeof 0);

struct Noisy {
    int id;
    Noisy(int id = 0) : id(id) { if (id < 0) throw id; }
    ~Noisy() { printf("~%d\n", id); }
    static void *operator new(size_t size, char mark) { printf("new %c\n", mark); return ::operator new(size); }
    static void operator delete(void *memory, char mark) { printf("undo %c\n", mark); ::operator delete(memory); }
    static void operator delete(void *memory, size_t size) { printf("delete %d\n", int(size)); ::operator delete(memory); }
};

int main() {
    delete new ('a') Noisy(1);
    // stdout: new a
    // stdout: ~1
    // stdout: delete 4
    try { new ('b') Noisy(-1); } catch (int) {}
    // stdout: new b
    // stdout: undo b
    int length = 2;
    delete[] new Noisy[length]{7};
    // stdout: ~0
    // stdout: ~7
    int (*rows)[3] = new int[length][3]();
    auto half = new auto(0.5);
    printf("%d %g\n", rows[1][2], *half); // stdout: 0 0.5
    delete[] rows;
    delete half;
}
