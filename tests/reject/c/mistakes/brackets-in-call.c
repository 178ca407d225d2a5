int sum(int marks[], int count);
int total(int marks[]) { return sum(marks[], 3); } // error: expected an index
// advice: the whole array is named without them
