struct text { int length; char bytes[]; };
struct text fine = {2, "hi"};
void f(void) { struct text local = {2, "hi"}; } // error: only a static structure
