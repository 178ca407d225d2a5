struct Till {
    int sum = 0;
    void open();
};

int tax(int price);

template <class T> T twice(T value) { return 2 * value; }
