class Counter {
    int count = 0;
public:
    void add();
};
void add() { count++; } // error: `count` is not declared
// advice: needs `Counter::`
