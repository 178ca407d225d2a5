struct Box {};
int twice(int);
int twice(double);

Box &first = (Box &)twice;                    // error: stands for several functions
Box &second = reinterpret_cast<Box &>(twice); // error: stands for several functions
Box &third = (Box &)missing;                  // error: `missing` is not declared
