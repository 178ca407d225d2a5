template <int N> struct Sized { using type = char[N]; };
template <const int *P> struct At { static const int *get() { return P; } };
template <class T> struct Buffer {
    static const int size = 4;
    Sized<size * 2>::type bytes;
    static const int *address() { return At<&size>::get(); }
};
template <class T> const int Buffer<T>::size;
int main() { return sizeof(Buffer<int>) != 8 || Buffer<int>::address() != &Buffer<int>::size || Buffer<char>::address() == &Buffer<int>::size; }
