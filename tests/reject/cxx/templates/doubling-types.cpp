template <class, class> struct Pair {};
template <class T> using Twice = Pair<T, T>;
template <class T> using Four = Twice<Twice<Twice<Twice<T>>>>;
template <class T> using Sixteen = Four<Four<Four<Four<T>>>>;
template <class T> using Twenty = Four<Sixteen<T>>; // error: too many parts
