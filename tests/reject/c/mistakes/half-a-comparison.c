int is_teen(int age) {
    return age > 12 && < 20; // error: this `<` has nothing on its left
}
// advice: both its sides
