// flags: -pthread
#include <atomic>
#include <cstdio>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

int main() {
    std::atomic<int> unlocked{0};
    int locked = 0;
    std::mutex mutex;
    std::vector<std::thread> workers;
    for (int worker = 0; worker < 4; ++worker)
        workers.emplace_back([&](int rounds) {
            while (rounds--) {
                ++unlocked;
                std::lock_guard guard(mutex);
                ++locked;
            }
        }, 1000);
    for (auto &worker : workers) worker.join();
    std::printf("%d %d\n", unlocked.load(), locked); // stdout: 4000 4000

    try {
        std::async(std::launch::async, [] { throw 7; }).get();
    } catch (int thrown) {
        std::printf("%d\n", thrown); // stdout: 7
    }
}
