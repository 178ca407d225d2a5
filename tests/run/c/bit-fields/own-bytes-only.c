// Each structure ends where the mapped memory does, so an access past its last byte would crash.
#include <assert.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct __attribute__((packed)) three { unsigned low : 3; int high : 21; };
struct __attribute__((packed)) nine { unsigned low : 3; long high : 64; };
struct __attribute__((packed)) seventeen { unsigned low : 3; __int128 high : 128; };

static int low_of(struct three t) { return t.low; }

#define CHECK(type, value)                                                                                             \
    do {                                                                                                               \
        struct type *p = (struct type *)end - 1;                                                                       \
        p->low = 5;                                                                                                    \
        p->high = value;                                                                                               \
        assert(p->low == 5 && p->high == value);                                                                       \
    } while (0)

int main(void) {
    long page = sysconf(_SC_PAGESIZE);
    char *end = (char *)mmap(0, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + page;
    assert(mprotect(end, page, PROT_NONE) == 0);
    CHECK(seventeen, -((__int128)0x7123456789abcdef << 64 | 0x1122334455667788));
    CHECK(nine, -0x7123456789abcdef);
    CHECK(three, -1000000);
    assert(low_of(((struct three *)end)[-1]) == 5);
}
