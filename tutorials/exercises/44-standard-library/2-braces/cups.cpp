#include <cstdio>
#include <vector>

int main() {
    std::vector<int> round(3, 7);
    std::vector<int> curly{3, 7};
    std::vector<const char *> named{3, "tea"};
    std::printf("round %zu, curly %zu, named %zu\n", round.size(), curly.size(), named.size());
}
