#include "size.h"

#define SIZE LARGE
