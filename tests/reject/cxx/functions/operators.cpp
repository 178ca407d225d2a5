struct Number {
    Number operator+(Number, Number); // error: one or two operands
    Number operator++(long); // error: postfix
    static Number operator-(Number); // error: `static`
    Number operator*(int = 1); // error: default arguments
    void *operator new(int); // error: `std::size_t`
};
int operator+(int, int); // error: a class or an enumeration
Number &operator=(Number &, Number); // error: must be a member
int operator""_km(int); // error: a literal operator takes
