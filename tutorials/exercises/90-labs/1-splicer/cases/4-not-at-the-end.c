char *a = "one\ntwo";
char b = '\\';
char *c = "x\\
n";
