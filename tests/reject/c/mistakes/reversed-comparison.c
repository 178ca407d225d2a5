int passes(int mark) {
    return mark => 50; // error: `=>` is no operator
}
// advice: `>=`
