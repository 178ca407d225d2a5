bool less(int a, int b) { return (a <=> b) < 0; } // error: `<=>` is C++20, which is not supported
