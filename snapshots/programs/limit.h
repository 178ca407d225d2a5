#ifndef LIMIT_H
#define LIMIT_H
#define LIMIT 4093
int clamp(int value);
#endif
