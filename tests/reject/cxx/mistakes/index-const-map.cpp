#include <map>
#include <string>
int age(const std::map<std::string, int> &ages) { return ages["Ada"]; } // error: no `operator[]` takes
// advice: .at(key)
