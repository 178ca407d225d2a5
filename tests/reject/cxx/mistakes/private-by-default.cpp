class Dog {
    Dog() {}
    void bark() {}
};
int main() {
    Dog rex; // error: `Dog::Dog()` is private
}
// advice: until `public:`
