int calls;
int next() { return ++calls; }
int sum(int a, int b, int c = next());
int sum(int a, int b = 100, int c);
int sum(int x, int y, int z) { return x + y + z; }
struct Late { static int get(int value = limit) { return value; } static const int limit = 9; };

int in_block() {
    int sum(int a = 1, int b = 2, int c = 3);
    return sum();
}

int main() { return !(sum(10) == 111 && sum(10, 0) == 12 && in_block() == 6 && sum(0) == 103 && Late::get() == 9); }
