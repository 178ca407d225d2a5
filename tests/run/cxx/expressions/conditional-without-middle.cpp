#include <stdio.h>

int calls, number = 1;
int &object() { return calls++, number; }

struct Handle {
    int id;
    explicit operator bool() const { return id != 0; }
};
Handle open(int id) { return calls++, Handle{id}; }

int main() {
    int spare = 10;
    (object() ?: spare) = 0;
    (object() ?: spare) = 5;
    printf("%d %d %d\n", number, spare, calls); // stdout: 0 5 2
    int first = (open(3) ?: Handle{4}).id, second = (open(0) ?: Handle{4}).id;
    printf("%d %d %d\n", first, second, calls); // stdout: 3 4 4
    _Complex int zero = 0, unit = 1;
    printf("%d\n", __real__(+zero ?: unit)); // stdout: 1
}
