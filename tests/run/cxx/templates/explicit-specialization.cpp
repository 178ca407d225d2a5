#include "_same.h"
template <class T> int pick(T) { return 0; }
template <> int pick(char) { return 1; }
template <> int pick<long>(long) { return 2; }
template <class T> struct Box {
    static int count;
    int get() { return 0; }
    template <class U> int with(U) { return 0; }
    struct Inner { int n = 0; };
};
template <class T> int Box<T>::count = 0;
template <> int Box<int>::count = 3;
template <> int Box<int>::get() { return 4; }
template <> template <class U> int Box<int>::with(U) { return 5; }
template <> template <> int Box<int>::with(char) { return 6; }
template <> struct Box<int>::Inner { int n = 7; };
template <class T> int size = sizeof(T);
template <> int size<void> = 8;
int main() {
    Box<int> box;
    printf("%d%d%d%d%d", pick(1), pick('a'), pick(1L), Box<int>::count, box.get());
    printf("%d%d%d%d%d\n", box.with(1), box.with('a'), Box<int>::Inner().n, size<void>, Box<char>().with(1)); // stdout: 0123456780
}
