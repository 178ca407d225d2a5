#define QUOTED(x) #x
#define TEXT(x) QUOTED(x)
