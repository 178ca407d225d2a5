struct Base { operator long() const { return 2; } };
struct Number : Base {
    operator int() const { return 1; }
    template <class T> operator T *() const { return nullptr; }
};

int main() {
    Number number;
    int (Number::*member)() const = &Number::operator int;
    return number.operator int() != 1 || number.operator char *() || (number.*member)() != 1 || long(Base()) != 2;
}
