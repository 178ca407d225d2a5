struct Receipt {
    long total;
    void print();
    void tear_up();
};

struct Food {
    long cents;
    virtual int price();
    virtual int weight();
};

struct Cake : Food {
    long layers;
    virtual int slices();
    int weight() override;
};
