#include <cstdio>
#include <regex>

int main() {
    std::regex setting(R"((\w+)=(\d+))");
    std::puts(std::regex_replace("width=80, height=24", setting, "$2 $1").c_str()); // stdout: 80 width, 24 height
}
