#define SIZE 10;
void clear(int *all) {
    int marks[SIZE]; // error: expected `]` before `;`
    for (int i = 0; i < SIZE; i++) all[i] = 0;
}
// advice: comes from a macro
