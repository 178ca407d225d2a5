struct Box {
    int size;
    void set(int size) { this.size = size; } // error: `Box *` is a pointer, so its members are reached with `->`
};
