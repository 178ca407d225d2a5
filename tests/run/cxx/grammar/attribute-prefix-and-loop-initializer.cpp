struct [[using gnu: packed, aligned(2)]] Tight { char tag; int value; };
static_assert(sizeof(Tight) == 6);

template <class T> struct Weights {
    template <int N> T at() { return N; }
    T sum() {
        T total = 0;
        for (int index = 0, values[] = {5, 6}; int value : values) total += value * ++index;
        for (int index = 0; index < 1 ? true : false; index++) total += (*this).at<100>();
        return total;
    }
};

int main() { return Weights<int>().sum() - 117; }
