#pragma once
#include <stdio.h>

enum { size = SIZE };
