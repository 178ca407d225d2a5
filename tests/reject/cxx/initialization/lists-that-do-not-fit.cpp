struct Point { int x, y; };
struct Holder { int &reference; };
struct Needy { Needy(int); };
Point a = {1, 2, 3}; // error: no room
Point b = {.y = 1, .x = 2}; // error: in order
Point c = {.z = 1}; // error: no member named `z`
int d = {1, 2}; // error: only one value
int e(1, 2); // error: takes one value
char g[3] = "abc"; // error: terminator
int h[2] = 1; // error: must be a list
Holder i = {}; // error: must be initialized
Needy j[2] = {1}; // error: constructor of `Needy`
const Point k; // error: needs an initializer
