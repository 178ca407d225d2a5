struct Flags { unsigned low : 3, whole; } flags;
unsigned *address(bool which) { return &(which ? flags.whole : flags.low); } // error: this is a bit-field
