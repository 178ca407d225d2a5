#include <assert.h>

static void *main_frame, *middle_return;

static void inner(void) {
    assert(__builtin_frame_address(2) == main_frame);
    assert(__builtin_return_address(1) == middle_return);
}

static void middle(void) {
    middle_return = __builtin_return_address(0);
    inner();
}

int main(void) {
    main_frame = __builtin_frame_address(0);
    middle();
}
