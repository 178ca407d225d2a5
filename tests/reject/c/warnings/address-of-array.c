int scanf(const char *, ...);
void ask(void) {
    char name[9];
    scanf("%s", name);
    scanf("%s", &name[1]);
    scanf("%s", &name); // warning: `%s` needs `char *` // advice: leave out the `&`
}
