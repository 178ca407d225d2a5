// Each level doubles the parts, so they cannot be visited one by one.
template <int Depth> struct Pairs { Pairs<Depth - 1> left, right; };
template <> struct Pairs<0> { char value; };
char takes(const Pairs<40> &);

int main() { return sizeof(takes({})) + sizeof(takes({1})) != 2; }
