#define SIZE 10;
int main(void) {
    int marks[SIZE]; // error: expected `]` before `;`
    return 0;
}
// advice: comes from a macro
