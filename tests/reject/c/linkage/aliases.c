int target(void) { return 1; }
int variable;
int own(void) __attribute__((alias("target")));      // error: already defined
int own(void) { return 2; }
int mixed(void) __attribute__((alias("variable")));  // error: of one kind
int lost(void) __attribute__((alias("absent")));     // error: needs `absent` to be defined
int circular(void) __attribute__((alias("circular"))); // error: needs `circular` to be defined
