template <class T> void declared(T);
template void declared(int); // error: never defined
template <class T> int operator+(T, T);
extern template int operator+ <int>(int, int); // error: no one template
struct Host {
    template <class T = int> friend struct Guest;   // error: cannot have default arguments
    friend void declared<>(long = 0);               // error: nor given default arguments
};
