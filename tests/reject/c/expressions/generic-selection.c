int a = _Generic(1.0, int: 1);                 // error: no association for `double`
int b = _Generic(1, int: 1, signed: 2);        // error: repeats
int c = _Generic(1, default: 1, default: 2);   // error: repeats
int d = _Generic(1, void: 1, default: 2);      // error: incomplete type
