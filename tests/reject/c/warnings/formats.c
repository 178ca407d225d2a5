#include <stdio.h>
void use(int n, long wide, double x, char *text, short s, float f) {
    printf("%-5d %ld %5.*f %s %c %hd %% %p %zu %f\n", n, wide, n, x, text, *text, s, text, sizeof n, f);
    printf("%d", x); // warning: `%d` needs `int`, but this is `double`
    printf("%d", wide); // warning: but this is `long`
    printf("%s", n); // warning: needs `char *`
    printf("%d %s", n); // warning: no argument is left for `%s`
    printf("%d", n, n); // warning: no `%` left
    printf("%2$s %1$d", n, text);
    scanf("%d %*d %lf %9[^]%] %f", &n, &x, text, &f);
    scanf("%d", n); // warning: needs `int *`
    scanf("%f", &x); // warning: needs `float *`
}
