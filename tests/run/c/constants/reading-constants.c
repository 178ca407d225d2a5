// GNU C lets an initializer read a `const` object, but nothing that can change.
#include <assert.h>

int target;
const int base = 40, derived = base + 2;
const struct pair { short number; signed small : 3; int *pointer; } pairs[] = {{1, 2, 0}, {3, -4, &target}};

int sum = derived + pairs[1].number + pairs[1].small;
int *pointer = pairs[1].pointer;
struct pair copy = pairs[1], from_literal = (struct pair){7, 1, &target};
char letter = "abc"[1], terminator = "abc"[3];

int main(void) {
    assert(sum == 41 && pointer == &target && letter == 'b' && terminator == 0);
    assert(copy.small == -4 && copy.pointer == &target && from_literal.number == 7);

    const int local = 84;
    static int from_local = local + 1;
    assert(from_local == 85);

    int *const changing = (int[]){0};
    changing[0] = 1;
    assert(changing[0]);
}
