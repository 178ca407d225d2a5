#pragma once

enum { SHELVES = 3 };
int stock(void);
