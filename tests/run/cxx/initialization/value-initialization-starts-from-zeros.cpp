#include <new>
struct Trivial { int n; };
struct Member { int one = 1; };
struct Implicit { int n; Member member; virtual void f() {} };
struct Pointers { int Trivial::*field; int *address; };

alignas(16) unsigned char buffer[64];
template <class T> T *made() {
    for (volatile unsigned char &byte : buffer) byte = 0xff;
    return new (buffer) T();
}

int main() {
    if (made<Trivial>()->n || made<Implicit>()->n || made<Implicit>()->member.one != 1) return 1;
    if (made<Pointers>()->field != nullptr || made<Pointers>()->address) return 2;
    int count = 5;
    int *numbers = new int[count]{7, 8};
    bool is_right = numbers[1] == 8 && numbers[4] == 0;
    delete[] numbers;
    return !is_right;
}
