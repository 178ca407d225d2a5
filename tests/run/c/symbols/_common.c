int merged;

void set_merged(int value) { merged = value; }
