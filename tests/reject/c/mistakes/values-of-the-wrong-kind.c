int count(void);
void show(int **rows);
struct node { struct node next; }; // error: incomplete type
void use(int n) {
    int grid[2][2];
    show(grid); // warning: points to another type
    n = count; // warning: a pointer and not an integer
    n = "5"; // warning: a pointer and not an integer
    if (n % 2 = 0) n++; // error: a value and not an object
}
// advice: can hold a pointer to one
// advice: no array of pointers
// advice: write `()` after its name
// advice: `atoi`
// advice: to compare, write `==`
