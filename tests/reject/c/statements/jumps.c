void f(int n) {
    goto nowhere;             // error: no label `nowhere`
    twice: twice:;            // error: already in this function
    goto past;                // error: jumps into the scope of `list`
    int list[n];
past:
    goto inside;              // error: jumps into the statements
    n = ({ inside: 1; });
    switch (n) { int more[n]; case 1:; } // error: jumps into the scope of `more`
}
