#define TEXT(x) #x
