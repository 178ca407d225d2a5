struct Text { Text(const char *); };
struct Name { Name(Text); };
struct Count { explicit Count(int); explicit operator int() const; };
Name direct("fine");
Name copied = "two steps"; // error: must be written out
Count count = 1; // error: `explicit`
int number = Count(1); // error: `explicit`
Count listed = {1}; // error: `explicit`
