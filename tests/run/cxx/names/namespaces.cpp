// Using-directives, inline and unnamed namespaces, aliases, and names that hide one another.
namespace outer {
int value = 1;
namespace inner { int value = 2; int only = 3; }
inline namespace v2 { int version() { return 2; } }
namespace { int hidden = 4; }
int seen() { using namespace inner; return only + hidden; }
}
namespace a::b::c { int deep = 5; }
namespace shorter = a::b::c;
namespace left { int pick(int) { return 1; } }
namespace right { int pick(char) { return 2; } }
namespace both { using namespace left; using namespace right; }

struct stat { int size; };
int stat(struct stat *it) { return it->size; }

namespace nominated { int shadowed = 6; }
namespace user { int shadowed = 7; int get() { using namespace nominated; return shadowed; } }

int main() {
    struct stat file = {8};
    using outer::inner::value;
    return !(value == 2 && outer::value == 1 && outer::version() == 2 && outer::seen() == 7 && shorter::deep == 5 &&
             both::pick(0) == 1 && both::pick('x') == 2 && stat(&file) == 8 && user::get() == 7);
}
