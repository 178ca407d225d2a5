#ifndef TILL_H
#define TILL_H

extern int sales;
void sell(void);

#endif
