#include <memory>
#include <vector>
int main() {
    std::vector<std::unique_ptr<int>> all;
    auto one = std::make_unique<int>(1);
    all.push_back(one); // error: cannot be copied
}
// advice: std::move
