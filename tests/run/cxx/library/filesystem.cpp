#include <cstdio>
#include <filesystem>

namespace fs = std::filesystem;

int main() {
    fs::create_directories(fs::path("outer") / "inner.d");
    for (const auto &entry : fs::directory_iterator("outer")) std::puts(entry.path().extension().c_str());
    // stdout: .d
    return fs::remove_all("outer") == 2 ? 0 : 1;
}
