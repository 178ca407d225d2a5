#include <chrono>
#include <complex>
#include <cstdio>
#include <random>

using namespace std::literals;
static_assert(1min + 30s == 90'000ms && std::ratio_add<std::milli, std::milli>::den == 500);

int main() {
    // The standard gives this value for the 10,000th number.
    std::mt19937 engine;
    engine.discard(9999);
    std::printf("%lu\n", engine()); // stdout: 4123659995

    int roll = std::uniform_int_distribution(1, 6)(engine);
    std::printf("%g\n", std::abs(3.0 + 4.0i)); // stdout: 5
    auto start = std::chrono::steady_clock::now();
    return roll >= 1 && roll <= 6 && std::chrono::steady_clock::now() >= start ? 0 : 1;
}
