int sum(int n) {
    int total = 0, i;
    for (i = 0, i < n, i++) // error: expected `;` between the three parts of a `for`, and not `,`
        total += i;
    return total;
}
// advice: for (i = 0; i < n; i++)
