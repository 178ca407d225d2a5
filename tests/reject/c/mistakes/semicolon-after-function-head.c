int twice(int n);
{ // error: expected a declaration before `{`
    return 2 * n;
}
// advice: parted it from its head
