int area(int side) {
    int result = side * side;
    result += 1;
    return result;
}
