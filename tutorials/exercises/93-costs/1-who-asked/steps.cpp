template <int N> struct Steps {
    enum { ways = Steps<N - 1>::ways + Steps<N - 2>::ways };
};
template <> struct Steps<1> { enum { ways = 1 }; };
template <> struct Steps<0> { enum { ways = 1 }; };

int ways = Steps<10>::ways;
