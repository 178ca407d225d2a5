#define size size + 1
#define ping pong 1
#define pong ping 2
size;
ping;
pong;
