struct Animal { Animal(int legs); };
struct Dog : Animal {
    Dog() {} // error: no constructor of `Animal` can do without arguments
};
// advice: `: Animal(...)`
