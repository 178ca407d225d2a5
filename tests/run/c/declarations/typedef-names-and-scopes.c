// Whether a name is a type depends on the declarations in sight at that very token.
#include <assert.h>
typedef int T;
int hidden_by_parameter(int T) { return T * 2; }
int takes_function(int (T)), takes_function(int f(int)) ;
int takes_function(int f(int)) { return f(1); }
int main(void) {
    { T T = 3, x = T * 2; assert(x == 6 && sizeof(T) == 4); }
    { enum { T = 5 }; assert((T) - 1 == 4); }
    assert((T) - 1 == -1);
    struct { unsigned T : 3; const T : 2; } s = {7};
    for (int T = 0; T < 1; T++) if (T) {}
    T after = takes_function(hidden_by_parameter);
    goto T;
T:  assert(after == 2 && s.T == 7);
}
