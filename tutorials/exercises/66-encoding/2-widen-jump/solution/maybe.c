void pour(int cups);

void maybe(int is_thirsty) {
    if (is_thirsty) {
        pour(1);
        pour(2);
        pour(3);
        pour(4);
        pour(5);
        pour(6);
        pour(7);
        pour(8);
        pour(9);
        pour(10);
        pour(11);
        pour(12);
        pour(13);
    }
}
