// flags: -Wtype-limits
void clear(int *ends[6]) {
    int marks[5];
    for (int i = 0; i <= 5; i++) marks[i] = 0; // warning: in the last round `i` is 5
    for (int i = 0; i <= 4; i++) marks[i] = 0;
    for (int i = 0; i <= 5; i++) ends[i] = &marks[i];
    for (int i = 0; i <= 5; i++) *ends[i] = i < 5 ? marks[i] : 0;
    for (int i = 0; i <= 5; i++) { if (i == 5) break; marks[i] = 0; }
    for (unsigned i = 4; i >= 0; i--) marks[i] = 0; // warning: always true
    for (int i = 4; i >= 0; i--) marks[i] = 0;
}
