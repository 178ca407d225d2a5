struct Row { Row(int); };
struct Grid {
    Row top(10); // error: these parentheses declare a function
    bool operator==(Grid a, Grid b); // error: exactly two operands
    void grow(int by = 1);
};
void Grid::grow(int by = 1) { // error: already has a default argument
    switch (by) {
    case 1: int rest = 0; break;
    case 2: break; // error: jumps into the scope of `rest`
    }
}
// advice: make the function a `friend`
// advice: give it only once
// advice: put braces round
