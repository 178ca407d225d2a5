class Vault;
struct Auditor { int read(const Vault &); };
template <class T> int peek(const T &);

class Vault {
    typedef int Amount;
    Amount gold = 3;
    friend int Auditor::read(const Vault &);
    friend struct Owner;
    friend Amount twice(const Vault &vault) { return 2 * vault.gold; }
    template <class T> friend int peek(const T &);
    template <class> friend struct Inspector;

protected:
    static int shared() { return 1; }
};

int Auditor::read(const Vault &vault) { return vault.gold; }
template <class T> int peek(const T &vault) { return vault.gold; }
struct Owner { struct Nested { static Vault::Amount get(Vault vault) { return vault.gold; } }; };
template <class T> struct Inspector { T get(Vault vault) { return vault.gold; } };
struct Heir : private Vault { static int get() { return Vault::shared(); } };

int main() { // status: 19
    Vault vault;
    return Auditor().read(vault) + twice(vault) + peek(vault) + Owner::Nested::get(vault) + Inspector<int>().get(vault) + Heir::get();
}
