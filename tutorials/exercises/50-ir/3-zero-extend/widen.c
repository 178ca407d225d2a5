int widen(const char *byte) {
    return *byte;
}
