template <double D> struct Real;                 // error: cannot take a value of type `double`
template <class T = int, class U> struct Gap;    // error: needs a default argument
template <class... T, class U> struct Early;     // error: must be the last
template <class T, class T> struct Twice;        // error: already a template parameter
template <class T> struct Once;
template <int N> struct Once;                    // error: differ from the earlier declaration
template <class T = int> struct Default;
template <class T = int> struct Default;         // error: already has a default
struct Shape { template <class T> virtual void draw(T); }; // error: cannot be virtual
