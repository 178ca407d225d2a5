int a = 09;                    // error: not an octal digit
int b = 1x;                    // error: not a suffix
long c = 99999999999999999999; // error: too large
float d = 1e99f;               // warning: becomes infinity
