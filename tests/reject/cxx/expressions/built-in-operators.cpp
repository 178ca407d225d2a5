enum class Scoped { one };
enum Plain { two };
int &&expiring();

void function(Scoped scoped, Plain plain, bool flag, void *memory, int *number, long *other) {
    scoped + 1; // error: cannot be applied
    scoped == 0; // error: cannot be applied
    plain += 1; // error: cannot be applied
    ++plain; // error: needs a number
    flag++; // error: needs a number
    *memory; // error: pointer to an object
    number == other; // error: cannot be applied
    number == 1; // error: cannot be applied
    number < nullptr; // error: cannot be applied
    flag ? number : other; // error: cannot be applied
    &expiring(); // error: rvalue
    expiring() = 1; // error: cannot be changed
}
