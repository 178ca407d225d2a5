template <class T> T larger(T a, T b) { return a < b ? b : a; }

template <class T> struct Shelf {
    T items[2];
    T top() { return items[1]; }
    T bottom() { return items[0]; }
};

int main() {
    Shelf<int> cups{{1, 2}};
    Shelf<long> plates{{3, 4}};
    Shelf<char> *none = nullptr;
    return larger(cups.top(), 1) + larger(2, 3) + larger(0.5, 1.5) + plates.items[0] + (none != nullptr);
}
