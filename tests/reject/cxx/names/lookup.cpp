namespace left { int value; }
namespace right { int value; struct Colour {}; }
using namespace left;
using namespace right;
int both = value; // error: more than one meaning
int absent = left::valeu; // error: has no member named `valeu`
namespace other { int count; }
int unqualified = count; // error: `count` is not declared
using namespace nowhere; // error: not the name of a namespace
int left; // error: already declared
template <class T> struct Base { int member; };
template <class T> struct Derived : Base<T> {
    int get() { return member; } // error: `member` is not declared
    T::type field; // error: only after `typename`
    int T; // error: is a template parameter
};
