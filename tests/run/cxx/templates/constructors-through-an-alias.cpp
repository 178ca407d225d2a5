template <class T> struct Base { T value; Base(T value) : value(value) {} };
struct Names { template <class T> using base_of = Base<T>; };
template <class T> struct Derived : Names::base_of<T> { using Names::base_of<T>::base_of; };
int main() { return Derived<int>(3).value - 3; }
