class Animal { int legs; public: Animal(int); void eat(); };
class Cat : Animal {
public:
    Cat() {} // error: must initialize its base
    int count() { return legs; } // error: is private
};
void feed(Cat cat) { cat.eat(); } // error: not a public base
// advice: after `protected:`
// advice: `: public Base`
