static int hidden;
inline int peek(void) { return hidden; } // warning: cannot use what is `static`
static inline int fine(void) { return hidden; }
