int perimeter(int w, int h) {
    return 2(w + h); // error: `()` needs a function or a pointer to one, but is given
}
// advice: needs its `*`
