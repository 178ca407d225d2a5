int widen(const unsigned char *byte) {
    return *byte;
}
