struct Name { Name(const char *); ~Name(); };
struct Guard {
    Name name = "guard";
    virtual ~Guard() {}
    virtual int weigh(const Name &) const;
};

int main() {
    Guard guard;
    short sizes[] = {1, 2};
    auto weigh = [&guard] { return guard.weigh("box"); };
    for (int size : sizes)
        if (size > weigh()) return size;
}
