struct Note { Note(const char *text); };

void tip(bool);
void tip(short);
void tip(int);
void tip(double);
void tip(Note);

void first() { tip('5'); }
void second() { tip(0.5f); }
void third() { tip("thanks"); }
