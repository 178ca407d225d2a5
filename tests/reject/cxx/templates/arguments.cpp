template <class T, int N> struct Array {};
template <template <class> class C> struct Holder {};
int variable;
Array<int> few;              // error: too few template arguments
Array<int, 1, 2> many;       // error: too many template arguments
Array<1, 1> value;           // error: must be a type
Array<int, int> type;        // error: must be a value
Holder<Array> other;         // error: a template with other parameters
