#include <ostream>

namespace cafe {

struct Price {
    int cents;
};

inline bool operator<(Price a, Price b) { return a.cents < b.cents; }

inline std::ostream &operator<<(std::ostream &out, Price price) { return out << price.cents << 'c'; }

}
