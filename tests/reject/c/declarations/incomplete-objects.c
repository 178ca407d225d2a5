struct later;
struct later completed_in_time;
struct later { int x; };
struct never;
struct never tentative;               // error: incomplete type `struct never`
struct never result(struct never p) { // error: result has the incomplete // error: parameter has the incomplete
    struct never local;               // error: `local` has the incomplete
    int list[];                       // error: `list` has the incomplete
    void nothing;                     // error: `nothing` has the incomplete
}
