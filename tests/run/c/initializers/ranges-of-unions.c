#include <assert.h>
union u { char small; int large; struct { char a, b; } pair; };
union u one[2] = {[0 ... 1].large = -1, [0].small = 1}, all[2] = {[0].large = -1, [0 ... 1].small = 1};
union u kept[2] = {[0].pair.a = 1, [1].large = -1, [0 ... 1].pair.b = 2};
int main(void) {
    assert(one[0].large == 1 && one[1].large == -1 && all[0].large == 1 && all[1].large == 1);
    assert(kept[0].large == 0x201 && kept[1].large == 0x200);
}
