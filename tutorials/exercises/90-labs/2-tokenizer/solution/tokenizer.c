#include <ctype.h>
#include <stdio.h>
#include <string.h>

static char text[1 << 16];

/* The longer ones come first, so the first that matches is the longest. */
static const char *const punctuators[] = {
    "<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=",
    "&&", "||", "*=", "/=", "%=", "+=", "-=", "&=", "^=", "|=", "##", NULL,
};

static int is_word(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

/* Moves past one token, and gives its kind. */
static const char *scan(const char **cursor) {
    const char *at = *cursor, *kind;
    if (isdigit((unsigned char)at[at[0] == '.'])) {
        kind = "pp-number";
        while (is_word(*at) || *at == '.' || ((*at == '+' || *at == '-') && strchr("eEpP", at[-1])))
            at++;
    } else if (is_word(*at)) {
        kind = "identifier";
        while (is_word(*at))
            at++;
    } else if (*at == '"' || *at == '\'') {
        char quote = *at++;
        kind = quote == '"' ? "string-literal" : "character-constant";
        while (*at && *at != quote)
            at += *at == '\\' && at[1] ? 2 : 1;
        at += *at == quote;
    } else {
        const char *const *known = punctuators;
        while (*known && strncmp(at, *known, strlen(*known)) != 0)
            known++;
        kind = "punctuator";
        at += *known ? strlen(*known) : 1;
    }
    *cursor = at;
    return kind;
}

int main(void) {
    fread(text, 1, sizeof text - 1, stdin);
    for (const char *at = text; *at;) {
        const char *start = at;
        if (isspace((unsigned char)*at)) {
            at++;
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            const char *kind = scan(&at);
            printf("%s %.*s\n", kind, (int)(at - start), start);
        }
    }
    return 0;
}
