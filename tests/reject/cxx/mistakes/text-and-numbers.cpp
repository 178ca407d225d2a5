#include <string>
void convert(std::string text, int score) {
    std::string letter = 'a'; // error: but is given `char`
    std::string digits = 5; // error: but is given `int`
    int number = text; // error: but is given `std::string`
    const char *raw = text; // error: but is given `std::string`
    text = "Score: " + score; // warning: skips characters of the string
    text = "        " + score;
    text = "and " + (score == 0);
}
// advice: double quotes a string
// advice: `std::to_string(n)` makes text
// advice: `std::stoi`
// advice: `.c_str()`
