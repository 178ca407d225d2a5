#include <stdio.h>
#include <string.h>

enum { MOST = 1000 };

static struct { char name[64]; int is_taken; } files[MOST];
static struct { char kind[64], name[64]; int file; } symbols[MOST];
static int file_count, symbol_count;

/* Whether a file that is in the program has such a symbol. */
static int program_has(const char *kind, const char *name) {
    for (int i = 0; i < symbol_count; i++)
        if (files[symbols[i].file].is_taken && !strcmp(symbols[i].kind, kind) && !strcmp(symbols[i].name, name))
            return 1;
    return 0;
}

int main(void) {
    char line[256];
    while (fgets(line, sizeof line, stdin) && file_count < MOST && symbol_count < MOST) {
        if (sscanf(line, "%63s %63s", symbols[symbol_count].kind, symbols[symbol_count].name) == 2)
            symbols[symbol_count++].file = file_count - 1;
        else
            sscanf(line, "%63[^.]", files[file_count++].name);
    }
    files[0].is_taken = 1;
    for (int has_taken = 1; has_taken;) {
        has_taken = 0;
        for (int i = 0; i < symbol_count; i++) {
            const char *name = symbols[i].name;
            if (!strcmp(symbols[i].kind, "g") && program_has("UND", name) && !program_has("g", name)) {
                files[symbols[i].file].is_taken = has_taken = 1;
                puts(files[symbols[i].file].name);
            }
        }
    }
    return 0;
}
