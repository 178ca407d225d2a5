in\
t cen\
ts = 3\
5\
0;
char *name = "ca\
fe";
