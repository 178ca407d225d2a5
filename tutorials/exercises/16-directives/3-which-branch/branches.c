#define DEBUG 0
enum { SIZE = 8 };

#ifdef DEBUG
first: yes
#else
first: no
#endif

#if SIZE > 4
second: yes
#else
second: no
#endif

#if COLOUR == PURPLE
third: yes
#else
third: no
#endif
