struct Base {};
struct Shared : virtual Base {};
struct Closed : private Base {};
struct Plain : Base {};

void function(Base *base, const int *constant, Closed *closed, int number) {
    static_cast<int *>(constant); // error: `static_cast` cannot convert
    static_cast<void *>(constant); // error: only `const_cast`
    static_cast<Shared *>(base); // error: the base is virtual
    static_cast<Closed *>(base); // error: Base
    static_cast<int *>(number); // error: `static_cast` cannot convert
    dynamic_cast<Plain *>(base); // error: no virtual function
    const_cast<long *>(constant); // error: `const_cast` cannot convert
    reinterpret_cast<char *>(constant); // error: only `const_cast`
    (int)base; // error: too small
    reinterpret_cast<float>(number); // error: `reinterpret_cast` cannot convert
    (void)(Base *)closed;
}
