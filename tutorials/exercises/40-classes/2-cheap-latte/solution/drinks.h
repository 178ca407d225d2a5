struct Drink {
    virtual int cents() const { return 100; }
};

struct Latte : Drink {
    int cents() const override { return 400; }
};

inline int bill(const Drink &drink, int cups) { return cups * drink.cents(); }
