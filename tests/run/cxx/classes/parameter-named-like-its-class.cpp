struct Value {
    int number;
    Value(int Value) : number(Value) {}
    int apply(int (*function)(int Value)) { return function(number); }
};

int main() { return Value(3).apply([](int Value) { return Value - 3; }); }
