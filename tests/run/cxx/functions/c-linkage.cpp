namespace first { extern "C" int shared(int); }
namespace second { extern "C" int shared(int value) { return value + 1; } }
using namespace first;
using namespace second;
int shared(double) { return 0; }

int main() { return shared(4) + first::shared(1) + shared(1.0); } // status: 7
