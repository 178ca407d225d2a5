int first(int grid[][]) { // error: an element of this array has the incomplete type `int[]`
    return grid[0][0];
}
// advice: only an array's first
