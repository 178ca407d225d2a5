int main() {
    bool flags[2] = {}, *next = flags;
    *next++ += "text";
    return flags[0] && !flags[1] && next == flags + 1 ? 0 : 1;
}
