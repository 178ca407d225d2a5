struct Cup { int size; };
struct Kettle { Kettle(); int heat; };
struct Spoon { Spoon() : length(9) {} int length; };
struct Menu { virtual void print(); int pages; };
struct Coin { constexpr Coin(int cents) : cents(cents) {} int cents; };

int brew(Cup &cup, Kettle &kettle, Menu &menu, Coin &coin) {
    Spoon spoon;
    return cup.size + kettle.heat + menu.pages + coin.cents + spoon.length;
}
