typedef struct { char c; int n; } loose __attribute__((packed)); // warning: `packed` means nothing here
void release(int *);
int global __attribute__((cleanup(release)));                    // warning: `cleanup` means nothing here
void f(void) { int n __attribute__((section("fast"))); }         // warning: `section` means nothing here
