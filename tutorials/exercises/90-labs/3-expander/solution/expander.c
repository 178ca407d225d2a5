#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct token {
    char *text;
    int is_spent; /* It named a macro inside that macro's own result, and is never expanded. */
};

struct list {
    struct token *at;
    int count;
};

struct macro {
    char *name;
    int has_parameters, is_busy;
    struct list parameters, body;
    struct macro *older;
};

static struct macro *macros;

static void push(struct list *list, struct token token) {
    list->at = realloc(list->at, (list->count + 1) * sizeof token);
    list->at[list->count++] = token;
}

static struct list split(const char *text) {
    struct list list = {0};
    while (*text) {
        int length = 0;
        while (isalnum((unsigned char)text[length]) || text[length] == '_')
            length++;
        length += length == 0;
        if (!isspace((unsigned char)*text))
            push(&list, (struct token){strndup(text, length)});
        text += length;
    }
    return list;
}

static int is(struct list list, int index, const char *text) {
    return index < list.count && strcmp(list.at[index].text, text) == 0;
}

static struct macro **find(const char *name) {
    struct macro **link = &macros;
    while (*link && strcmp((*link)->name, name) != 0)
        link = &(*link)->older;
    return link;
}

static void expand(struct list in, struct list *out);

/* Reads the arguments after the `(` at `*index`, and leaves that at the `)`. */
static struct list *expanded_arguments(struct list in, int *index) {
    struct list *arguments = calloc(in.count, sizeof *arguments), written = {0};
    for (int depth = 0, count = 0; ++*index < in.count;) {
        depth += is(in, *index, "(") - is(in, *index, ")");
        if (depth < 0 || (depth == 0 && is(in, *index, ","))) {
            expand(written, &arguments[count++]);
            written.count = 0;
        } else {
            push(&written, in.at[*index]);
        }
        if (depth < 0)
            break;
    }
    return arguments;
}

static struct list substitute(struct macro *macro, struct list *arguments) {
    struct list result = {0};
    for (int i = 0; i < macro->body.count; i++) {
        struct list piece = {&macro->body.at[i], 1};
        for (int p = 0; p < macro->parameters.count; p++)
            if (is(macro->parameters, p, macro->body.at[i].text))
                piece = arguments[p];
        for (int k = 0; k < piece.count; k++)
            push(&result, piece.at[k]);
    }
    return result;
}

static void expand(struct list in, struct list *out) {
    for (int i = 0; i < in.count; i++) {
        struct token token = in.at[i];
        struct macro *macro = *find(token.text);
        token.is_spent |= macro && macro->is_busy;
        if (!macro || token.is_spent || (macro->has_parameters && !is(in, i + 1, "("))) {
            push(out, token);
            continue;
        }
        i += macro->has_parameters;
        struct list result = substitute(macro, macro->has_parameters ? expanded_arguments(in, &i) : NULL);
        macro->is_busy = 1;
        expand(result, out);
        macro->is_busy = 0;
    }
}

/* `rest` starts at the macro's name. */
static void define(const char *rest) {
    struct list words = split(rest);
    struct macro *macro = calloc(1, sizeof *macro);
    macro->name = words.at[0].text;
    macro->has_parameters = rest[strlen(macro->name)] == '(';
    int start = 1;
    if (macro->has_parameters)
        for (start = 2; !is(words, start - 1, ")"); start++)
            if (!is(words, start, ",") && !is(words, start, ")"))
                push(&macro->parameters, words.at[start]);
    macro->body = (struct list){words.at + start, words.count - start};
    macro->older = macros;
    macros = macro;
}

int main(void) {
    char line[1024];
    while (fgets(line, sizeof line, stdin)) {
        struct list words = split(line), out = {0};
        if (strncmp(line, "#define ", 8) == 0) {
            define(line + 8);
        } else if (strncmp(line, "#undef ", 7) == 0) {
            struct macro **link = find(words.at[2].text);
            if (*link)
                *link = (*link)->older;
        } else {
            expand(words, &out);
            for (int i = 0; i < out.count; i++)
                printf("%s ", out.at[i].text);
            printf("\n");
        }
    }
    return 0;
}
