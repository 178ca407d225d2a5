namespace money {
struct Cents {
    int amount;
    Cents &operator+=(Cents other) { amount += other.amount; return *this; }
    Cents &operator++() { ++amount; return *this; }
    Cents operator++(int) { return {amount++}; }
    Cents operator-() const { return {-amount}; }
    int operator[](Cents other) const { return amount * other.amount; }
    friend bool operator==(Cents a, Cents b) { return a.amount == b.amount; }
};
Cents operator*(int times, Cents cents) { return {times * cents.amount}; }
enum class Coin { penny = 1, nickel = 5 };
int operator+(Coin a, Coin b) { return int(a) + int(b); }
enum Order { first, second };
bool operator<(Order a, Order b) { return int(a) > int(b); }
}

int main() {
    money::Cents cents{1};
    cents += {2};
    if (!(cents++ == money::Cents{3}) || (++cents).amount != 5 || (-(2 * cents)).amount != -10) return 1;
    if (cents[{3}] != 15 || (cents, 4) != 4 || (&cents)->amount != 5) return 2;
    if (money::Coin::penny + money::Coin::nickel != 6 || !(money::Coin::penny < money::Coin::nickel)) return 3;
    return !(money::second < money::first) || !(money::first < 1);
}
