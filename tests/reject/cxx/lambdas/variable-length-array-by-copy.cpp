int first(int count) {
    int values[count];
    typedef int Row[count];
    struct Local { int size() { return sizeof(Row); } }; // error: only the function around this one knows
    return [=] { return values[0]; }(); // error: cannot copy this array
}
