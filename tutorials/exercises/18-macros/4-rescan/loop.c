#define size size + 1
#define ping pong
#define pong ping
#define twice(x) x x
#define name twice

A: size
B: ping
C: name(7) name
