#include <vector>
class Animal { public int legs; }; // error: expected `:` after `public`
class Cat extends Animal {}; // error: incomplete type // error: expected `;`
int count(std::vector<int> all) {
    all.add(1); // error: no member named `add`
    return all.length(); // error: no member named `length`
}
// advice: `class Cat : public Animal`
// advice: it has is `push_back`
// advice: it has is `size`
