void pour(int cups);

void maybe(int is_thirsty) {
    if (is_thirsty) {
        pour(1);
    }
}
