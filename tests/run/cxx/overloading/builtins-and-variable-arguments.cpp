#include <stdarg.h>
extern "C" double fabs(double) noexcept;
struct Debt { operator double() const { return -2.5; } };

double sum(int count, ...) {
    va_list list;
    va_start(list, count);
    double total = va_arg(list, double) + va_arg(list, int);
    total += va_arg(list, void *) == nullptr;
    va_end(list);
    return total + count;
}

int main() { return ::__builtin_strlen("tea") != 3 || fabs(Debt()) != 2.5 || sum(3, 0.5f, 'a', nullptr) != 101.5; }
