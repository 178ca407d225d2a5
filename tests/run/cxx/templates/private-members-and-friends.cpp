class Owner {
    template <class T> struct Hidden;
public:
    static int both();
};
template <class T> struct Owner::Hidden { static const int value = 1; };
template <class T> struct Owner::Hidden<T *> { static const int value = 2; };
int Owner::both() { return Hidden<int>::value + Hidden<int *>::value; }

template <class T> struct Reader { template <class U> int read(U); };
template <class T> class Cell {
    template <class U> friend int Reader<T>::read(U);
    int value = 4;
};
template <class T> template <class U> int Reader<T>::read(U) { return Cell<T>().value; }
int main() { return Owner::both() + Reader<int>().read('a') != 7; }
