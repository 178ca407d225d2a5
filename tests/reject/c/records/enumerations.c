// flags: -std=c23
enum a : unsigned char { LAST = 255, BEYOND }; // error: cannot hold
enum b : float { B };                          // error: must be an integer type
enum c { C = 1.0 };                            // error: must be an integer
enum d {};                                     // error: expected a name
