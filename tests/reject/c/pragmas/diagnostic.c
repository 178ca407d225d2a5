int *a = 1; // warning: not a pointer
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wint-conversion"
int *b = 1;
#pragma GCC diagnostic pop
int *c = 1; // warning: not a pointer
#pragma pack(3) // warning: not well formed
