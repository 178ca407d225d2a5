// flags: -fexec-charset=windows-1252
#include <string.h>
#if 'é' != '\xe9'
#error the preprocessor has another execution character set
#endif
int main(void) {
    return strcmp("é€\u00fc", "\xe9\x80\xfc") || sizeof u8"é" != 3 || L'€' != 0x20ac || 'é' != '\xe9';
}
