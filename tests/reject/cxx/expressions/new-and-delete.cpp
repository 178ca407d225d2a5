struct Unknown;

void function(Unknown *unknown, int length) {
    new Unknown; // error: incomplete
    new int[-1]; // error: negative
    new int[1.5]; // error: must be an integer
    new int[1]{1, 2}; // error: fewer elements
    delete length; // error: pointer to an object
    delete unknown; // warning: no destructor is run
}
