#ifndef TILL_H
#define TILL_H

int sales = 0;
void sell(void);

#endif
