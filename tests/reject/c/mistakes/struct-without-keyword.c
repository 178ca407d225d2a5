struct point { int x, y; };
int main(void) {
    point p = {1, 2}; // error: `point` is not the name of a type
    return p.x;
}
// advice: `struct point`
