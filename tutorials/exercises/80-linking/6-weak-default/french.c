const char *greeting(void) {
    return "bonjour";
}
