struct Dog { int age; };
int main() {
    Dog rex = new Dog(); // error: the initializer needs `Dog`, but is given `Dog *`: `new`
}
// advice: needs no `new`
