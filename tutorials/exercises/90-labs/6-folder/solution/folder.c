#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 1000 };

/* Wider than an i32, so that there is room for "unknown". */
typedef long long fact;
static const fact UNKNOWN = LLONG_MAX;

static struct { char name[64]; fact value; } values[MOST];
static struct { char from[64], to[64]; } edges[MOST];
static int value_count, edge_count;
static char block[64];

static fact value_of(const char *operand) {
    if (operand[0] != '%')
        return atoll(operand);
    for (int i = 0; i < value_count; i++)
        if (!strcmp(values[i].name, operand))
            return values[i].value;
    return UNKNOWN;
}

static void define(const char *name, fact value) {
    strcpy(values[value_count].name, name);
    values[value_count++].value = value;
}

static void may_go_to(const char *target) {
    strcpy(edges[edge_count].from, block);
    strcpy(edges[edge_count++].to, target);
}

/* Whether control can come to this block from `from`, or from anywhere if that is null. */
static int may_come_from(const char *from) {
    for (int i = 0; i < edge_count; i++)
        if (!strcmp(edges[i].to, block) && (!from || !strcmp(edges[i].from, from)))
            return 1;
    return 0;
}

static fact fold(const char *op, fact a, fact b) {
    if (a == UNKNOWN || b == UNKNOWN) return UNKNOWN;
    if (!strcmp(op, "add")) return (int)(a + b);
    if (!strcmp(op, "sub")) return (int)(a - b);
    if (!strcmp(op, "mul")) return (int)(a * b);
    if (!strcmp(op, "eq")) return a == b;
    if (!strcmp(op, "lt")) return a < b;
    if (b == 0) return UNKNOWN;
    return !strcmp(op, "div") ? (int)(a / b) : a % b;
}

static fact fold_phi(const char *inputs) {
    char from[64], operand[64];
    fact agreed = UNKNOWN;
    int count = 0;
    for (; (inputs = strchr(inputs, '[')); inputs++) {
        if (sscanf(inputs, "[%63[^:]: %63[^]]", from, operand) != 2 || !may_come_from(from))
            continue;
        if (count++ > 0 && value_of(operand) != agreed)
            return UNKNOWN;
        agreed = value_of(operand);
    }
    return agreed;
}

int main(void) {
    char line[256], name[64], op[64], a[64], b[64];
    may_go_to("entry");
    while (fgets(line, sizeof line, stdin) && value_count < MOST && edge_count < MOST - 1) {
        if (strstr(line, ":\n")) {
            sscanf(line, " %63[^:]", block);
        } else if (!may_come_from(NULL)) {
            continue;
        } else if (sscanf(line, " %63s = phi %63s", name, op) == 2) {
            define(name, fold_phi(line));
        } else if (sscanf(line, " %63s = %63s i32 %63[^,], %63s", name, op, a, b) == 4) {
            define(name, fold(op, value_of(a), value_of(b)));
        } else if (sscanf(line, " jump %63s", a) == 1) {
            may_go_to(a);
        } else if (sscanf(line, " branch %63s ? %63s : %63s", name, a, b) == 3) {
            if (value_of(name) != 0) may_go_to(a);
            if (value_of(name) == 0 || value_of(name) == UNKNOWN) may_go_to(b);
        } else if (sscanf(line, " call @show(i32 %63[^)]", a) == 1) {
            if (value_of(a) == UNKNOWN) puts("%");
            else printf("%lld\n", value_of(a));
        }
    }
    return 0;
}
