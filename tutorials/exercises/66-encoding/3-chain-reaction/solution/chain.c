void pour(int cups);
void rest(void);

void chain(int is_open, int is_empty) {
    if (is_open) {
        if (is_empty)
            goto done;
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
        pour(is_open);
    }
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
done:;
}
