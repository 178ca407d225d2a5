// flags: -Wall -Wextra
static void forgotten(void) {} // warning: `forgotten` is never used
static void excused(void) __attribute__((unused));
static void excused(void) {}
static int counter; // warning: `counter` is never used
static int tally __attribute__((unused));
static int helper(void) { return 0; }
int work(int ignored, // warning: the parameter `ignored`
         int marked __attribute__((unused)), int silenced) {
    int idle; // warning: `idle` is never used
    int stored; // warning: set, but never read
    int measured, __attribute__((unused)) spare;
    static int calls[2]; // warning: `calls` is never used
again: // warning: the label `again`
    (void)silenced;
    stored = helper();
    return sizeof measured;
}
