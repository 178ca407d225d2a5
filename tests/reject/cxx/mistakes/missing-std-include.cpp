#include <iostream>
using namespace std;
int main() { vector<int> v; } // error: `vector` is not declared
// advice: #include <vector>
