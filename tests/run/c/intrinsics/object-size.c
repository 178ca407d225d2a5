// `__builtin_object_size` follows members, subscripts and casts back to a variable.
struct pair { char first[8]; int middle; char last[4]; } pair;
struct open { int n; char rest[]; } filled = { 1, "abcdefg" };
extern char elsewhere[];
#define SIZE __builtin_object_size
_Static_assert(SIZE(pair.first + 2, 0) == 14 && SIZE(pair.first + 2, 1) == 6, "");
_Static_assert(SIZE((char *)&pair.middle - 1, 0) == 9 && SIZE(&pair.last[9], 0) == 0, "");
_Static_assert(SIZE(filled.rest, 0) == -1 && SIZE(elsewhere, 0) == -1 && SIZE(elsewhere, 2) == 0, "");

int main(int count, char **words) {
    struct pair *p = &pair;
    char buffer[10], varying[count];
    if (SIZE(p->first, 1) != 8 || SIZE(p->last, 1) != -1 || SIZE(words++, 0) != -1) return 1;
    if (SIZE(buffer + 5 + count, 0) != 10 || SIZE(buffer + count, 2) != 0 || SIZE(buffer + 3, 2) != 7) return 2;
    return SIZE(varying, 0) != -1 || words[count] != 0;
}
