#include <assert.h>

__attribute__((section("numbers"), used)) static int two = 2, five = 5;
extern int __start_numbers[], __stop_numbers[];

int main(void) { assert(__stop_numbers - __start_numbers == 2 && __start_numbers[0] + __start_numbers[1] == 7); }
