// flags: -pthread
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>

static atomic_int is_ready;
static volatile struct { int is_done, spare; } signal_box;
static int payload;

static void *produce(void *unused) {
    payload = 42;
    is_ready = 1;
    signal_box.is_done = 1;
    return unused;
}

int main(void) {
    pthread_t producer;
    int before = payload;
    pthread_create(&producer, 0, produce, 0);
    while (!is_ready) {}
    assert(before == 0 && payload == 42);
    for (;;) {
        __auto_type copy = signal_box;
        if (copy.is_done) break;
    }
    pthread_join(producer, 0);
}
