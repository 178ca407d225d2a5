#include <stdio.h>

int main(void) {
    printf("%zu\n", sizeof "é\U0001F600");
    printf("%zu\n", sizeof u"é\U0001F600");
    printf("%zu\n", sizeof U"é\U0001F600");
    printf("%zu\n", sizeof 'e');
    return 0;
}
