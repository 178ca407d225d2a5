// `packed` lowers alignments, `aligned` raises them, and `#pragma pack` caps both.
#define LAID_OUT(type, size, align) _Static_assert(sizeof(type) == size && _Alignof(type) == align, #type)

struct __attribute__((packed)) packed { char a; int b; long c; };
LAID_OUT(struct packed, 13, 1);
struct one_packed { char a; int b __attribute__((packed)); short c; };
LAID_OUT(struct one_packed, 8, 2);
struct __attribute__((packed)) packed_to_two { char a; int b __attribute__((aligned(2))); };
LAID_OUT(struct packed_to_two, 6, 2);
struct raised { char a; _Alignas(32) char b; };
LAID_OUT(struct raised, 64, 32);

typedef int loose_int __attribute__((aligned(1)));
struct lowered { char a; loose_int b; };
LAID_OUT(struct lowered, 5, 1);

// A bit-field that amounts to a whole integer is placed as one, whatever its typedef says.
typedef int strict_int __attribute__((aligned(16)));
struct whole_loose { loose_int a : 32; };
LAID_OUT(struct whole_loose, 4, 4);
struct whole_strict { int a; strict_int b : 32; };
LAID_OUT(struct whole_strict, 16, 16);
struct partial_strict { int a; strict_int b : 31; };
LAID_OUT(struct partial_strict, 32, 16);

#pragma pack(push, 2)
struct capped { char a; long b __attribute__((aligned(16))); };
LAID_OUT(struct capped, 10, 2);
struct straddling { int a : 20, b : 20; };
LAID_OUT(struct straddling, 6, 2);
struct __attribute__((aligned(8))) whole_is_not_capped { int a; };
LAID_OUT(struct whole_is_not_capped, 8, 8);
#pragma pack(pop)

struct restored { char a; long b; };
LAID_OUT(struct restored, 16, 8);

int main(void) {
    struct packed unaligned[2] = {{1, 2, 3}, {4, 5, 6}};
    unaligned[1].c += unaligned[0].b;
    return unaligned[1].c != 8;
}
