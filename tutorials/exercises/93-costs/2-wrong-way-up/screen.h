#pragma once
#include "store.h"

enum { COLUMNS = 80 };
