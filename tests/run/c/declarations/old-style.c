/* flags: -std=gnu89 */
/* stdout: 1.5 65 7 3 */
static total;
show(f, c, implied, text) char c; float f; char *text; { printf("%.1f %d %d %d\n", f, c, implied, (int)strlen(text)); }
main() {
    total = 7;
    show(1.5f, 'A' + 256, total, strcpy(malloc(4), "abc"));
    return 0;
}
