/* Compresses text and restores it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "zlib.h"

static unsigned char *prose(size_t size) {
    static const char *const words[] = {"token ", "macro ", "splice ", "scope ", "block\n", "edge ", "the ", "a ",
                                        "register ", "symbol, ", "of ", "link. ", "phase ", "tree ", "is ", "type "};
    unsigned char *text = malloc(size);
    unsigned state = 1;
    for (size_t at = 0; at < size;) {
        state = state * 1664525u + 1013904223u;
        for (const char *c = words[state >> 28]; *c && at < size; c++) text[at++] = *c;
        if ((state >> 20 & 15) == 0 && at < size) text[at++] = '0' + (state >> 8) % 10;
    }
    return text;
}

int main(void) {
    uLongf size = 8 << 20, packed_size = compressBound(size), restored_size = size;
    unsigned char *text = prose(size), *packed = malloc(packed_size), *restored = malloc(size);
    if (compress2(packed, &packed_size, text, size, 6) || uncompress(restored, &restored_size, packed, packed_size)) return 1;
    printf("%lu %08lx\n", packed_size, crc32(0, packed, packed_size));
    return memcmp(text, restored, size) != 0;
}
