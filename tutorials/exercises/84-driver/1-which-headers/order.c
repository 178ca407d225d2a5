#ifdef TAKEAWAY
#include "cup.h"
#else
#include "table.h"
#endif

int size = SIZE;
