// flags: -pthread
#include <assert.h>
#include <pthread.h>

enum { THREADS = 4, ROUNDS = 50000 };
static _Atomic int count;
static _Atomic double total;
static _Thread_local int own = 7;

static void *work(void *unused) {
    for (int i = 0; i < ROUNDS; i++) count++, total += 1, own++;
    assert(own == 7 + ROUNDS);
    return unused;
}

int main(void) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) assert(pthread_create(&threads[i], 0, work, 0) == 0);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], 0);
    assert(count == THREADS * ROUNDS && total == THREADS * ROUNDS && own == 7);
}
