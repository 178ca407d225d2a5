#include <algorithm>
using namespace std;
int count;
int next_one() { return ++count; } // error: more than one meaning
// advice: give yours another
