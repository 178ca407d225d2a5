typedef int number;
int number;                 // error: already declared
typedef long number;        // error: conflicts
enum { A, A };              // error: already declared
int twice(int n, int n);    // error: already declared
void f(int n) {
    int n;                  // error: already declared
    int m;
    extern int m;           // error: already declared
    { int n; }
}
