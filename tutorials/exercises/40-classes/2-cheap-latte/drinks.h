struct Drink {
    virtual int cents() const { return 100; }
};

struct Latte : Drink {
    int cents() { return 400; }
};

inline int bill(Drink drink, int cups) { return cups * drink.cents(); }
