void f(int n, double d) {
    switch (d) { case 1:; }   // error: must be an integer
    switch (n) {
    case 1: case 2 - 1:       // error: already has a `case`
    case 5 ... 9: case 7:     // error: already has a `case`
    case n:                   // error: must be a constant
    default: default:;        // error: already has a `default`
    }
}
