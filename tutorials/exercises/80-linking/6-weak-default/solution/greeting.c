__attribute__((weak)) const char *greeting(void) {
    return "hello";
}
