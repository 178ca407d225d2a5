#define twice(x) x + x
#define swap(a, b) b a
#define size size + 1
#define four(x) twice(twice(x))
twice(twice(1));
swap(b, a);
twice(size);
four(size);
