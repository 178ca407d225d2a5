#include "limit.h"

int result;

void _start(void) { result = clamp(5000); }
