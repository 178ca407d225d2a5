// A template's `new` finds an allocation function that is declared only before its instantiation.
template <class T> T *make_in(void *room) { return ::new (room) T(7); }
#include <new>
int main() {
    alignas(int) char room[sizeof(int)];
    return *make_in<int>(room) - 7;
}
