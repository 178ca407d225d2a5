struct Color { enum { Color }; }; // error: the name of its class
struct Shape { union { int Shape; }; }; // error: the name of its class
struct { static int count; } unnamed; // error: a class with no name
struct Tagged { union { int value; typedef int Unit; }; }; // error: only data members
struct Point { Point(); };
void reset() { Point::Point(); } // error: names the constructor
struct Point2 { int x; } make(); // error: a function's result
