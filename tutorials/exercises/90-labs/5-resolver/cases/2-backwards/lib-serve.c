int pour(void);

int serve(void) {
    return pour();
}
