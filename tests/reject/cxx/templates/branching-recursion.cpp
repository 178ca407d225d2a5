// flags: -ftemplate-depth=60
template <class> struct Left {};
template <class> struct Right {};
template <class T> void both() {
    both<Left<T>>(); // error: more than 60 deep
    both<Right<T>>();
}
void start() { both<int>(); }
