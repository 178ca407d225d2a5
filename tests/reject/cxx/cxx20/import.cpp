import std; // error: `import` is C++20, which is not supported
