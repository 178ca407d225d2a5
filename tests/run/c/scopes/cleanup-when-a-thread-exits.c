// flags: -fexceptions -pthread
// `pthread_exit` unwinds the stack as an exception does.
#include <pthread.h>
#include <stdio.h>

struct big { long parts[5]; };

static void say(const char **text) { puts(*text); }
static void handler(void *text) { puts(text); }

static void leave(struct big argument) {
    __attribute__((cleanup(say))) const char *innermost = "innermost";
    if (argument.parts[4] == 5) pthread_exit(0);
}

static void *run(void *unused) {
    __attribute__((cleanup(say))) const char *outer = "outer";
    pthread_cleanup_push(handler, "handler");
    for (int round = 4; round < 9; round++) {
        char room[round];
        __attribute__((cleanup(say))) const char *inner = room;
        snprintf(room, round, "r%d", round);
        leave((struct big){ .parts[4] = round });
    }
    pthread_cleanup_pop(0);
    __attribute__((cleanup(say))) const char *never = "never";
    return unused;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, 0, run, 0);
    pthread_join(thread, 0);
}
// stdout: innermost
// stdout: r4
// stdout: innermost
// stdout: r5
// stdout: handler
// stdout: outer
