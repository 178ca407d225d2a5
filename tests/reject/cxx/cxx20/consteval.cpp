static consteval int one() { return 1; } // error: `consteval` is C++20, which is not supported
