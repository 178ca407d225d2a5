#include <ostream>

namespace cafe {

struct Price {
    int cents;
};

}
