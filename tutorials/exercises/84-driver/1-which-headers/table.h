#include "saucer.h"

#define SIZE 2
