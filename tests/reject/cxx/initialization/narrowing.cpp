struct Point { int x, y; };
struct Byte { Byte(unsigned char); };
void f(long wide, double real, int *pointer) {
    char a{300}; // error: narrowing
    unsigned b = {-1}; // error: narrowing
    Point c{1, 2.0}; // error: narrowing
    Byte d{256}; // error: narrowing
    float e{16777217}; // error: narrowing
    float g{1e300}; // error: narrowing
    int h{wide}; // warning: narrowing
    float i{real}; // warning: narrowing
    bool j{pointer}; // warning: narrowing
    float fine[] = {0.1, 16777216, 'a'};
}
