#include <algorithm>
#include <array>
#include <cstdio>
#include <deque>
#include <list>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

template <class Range> void print(const Range &range) {
    std::string line;
    for (int n : range) line += std::to_string(n) + ';';
    std::puts(line.c_str());
}

int main() {
    std::vector numbers{5, 3, 9, 3, 1};
    std::sort(numbers.begin(), numbers.end(), std::greater<>());
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    print(numbers); // stdout: 9;5;3;1;

    std::deque<int> sums;
    std::partial_sum(numbers.rbegin(), numbers.rend(), std::front_inserter(sums));
    print(sums); // stdout: 18;9;4;1;

    std::list<int> list(sums.begin(), sums.end());
    list.remove_if([](int n) { return n % 2; });
    list.sort();
    print(list); // stdout: 4;18;

    std::map<std::string, int> counts;
    for (const char *word : {"b", "a", "b"}) ++counts[word];
    for (const auto &[word, count] : counts) std::printf("%s=%d\n", word.c_str(), count);
    // stdout: a=1
    // stdout: b=2

    std::unordered_map<int, std::set<int>> by_parity;
    for (int n = 0; n < 6; ++n) by_parity[n % 2].insert(-n);
    print(by_parity.at(1)); // stdout: -5;-3;-1;

    constexpr std::array<int, 3> fixed{2, 7, 4};
    static_assert(*std::max_element(fixed.begin(), fixed.end()) == 7);
    return std::priority_queue<int>(fixed.begin(), fixed.end()).top() - 7;
}
