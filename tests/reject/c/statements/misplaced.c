void f(int n) {
    break;                    // error: only in a loop or a `switch`
    case 1:;                  // error: only in a `switch`
    switch (n) { case 1: continue; } // error: only in a loop
    while (n) int m;          // error: this is a declaration
    for (static int i;;) {}   // error: only automatic variables
}
