struct Account {
    int balance;
    int get() { return balance; }
};
int show(const Account &account) { return account.get(); } // error: `Account::get()` cannot be called: the object is `const`
// advice: write `const`
