#include <any>
#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <variant>

struct Noisy {
    int id;
    ~Noisy() { std::printf("~%d\n", id); }
};

template <class... Cases> struct Overloaded : Cases... { using Cases::operator()...; };
template <class... Cases> Overloaded(Cases...) -> Overloaded<Cases...>;

static_assert(std::get<1>(std::tuple_cat(std::tuple(1), std::pair('a', 2.0))) == 'a');
static_assert(std::optional(3).value_or(0) + std::get<int>(std::variant<char, int>(4)) == 7);

int main() {
    std::unique_ptr<Noisy> only(new Noisy{1});
    std::shared_ptr<Noisy> shared = std::move(only);
    std::weak_ptr<Noisy> weak = shared;
    std::function<int(int)> add = [kept = std::move(shared)](int n) { return n + kept->id; };
    std::printf("%d\n", std::bind(add, 41)()); // stdout: 42
    add = nullptr; // stdout: ~1

    std::variant<int, std::string> value = std::string("text");
    auto size = Overloaded{[](int) { return 0ul; }, [](const std::string &text) { return text.size(); }};
    std::printf("%lu\n", std::visit(size, value)); // stdout: 4

    try {
        std::optional<int>().value();
    } catch (const std::bad_optional_access &) {
        std::printf("%g\n", std::any_cast<double>(std::any(2.5))); // stdout: 2.5
    }
    return weak.expired() ? std::apply(std::minus<>(), std::make_tuple(2, 2)) : 1;
}
