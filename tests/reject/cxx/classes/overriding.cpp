struct Base {
    virtual void sealed() final;
    virtual int result();
    virtual void calm() noexcept;
    virtual void plain();
    virtual void pure() = 0;
};
struct Derived : Base {
    void sealed(); // error: is `final`
    long result(); // error: another result
    void calm(); // error: may throw
    void plain() const override; // error: no base has such a virtual function
    void other() = 0; // error: cannot be pure
};
Base object; // error: abstract

struct Top { virtual void f(); };
struct Left : virtual Top { void f(); };
struct Right : virtual Top { void f(); };
struct Bottom : Left, Right {}; // error: several overriders
