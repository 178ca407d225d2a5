#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *at;

enum kind { SHL, SHR, LE, GE, EQ, NE, MUL, DIV, REM, ADD, SUB, LT, GT, AND, XOR, OR, NONE };

/* In the order of `enum kind`, which has the longer spellings first. */
static const struct { const char *text; int precedence; } operators[] = {
    {"<<", 6}, {">>", 6}, {"<=", 5}, {">=", 5}, {"==", 4}, {"!=", 4}, {"*", 8}, {"/", 8}, {"%", 8},
    {"+", 7},  {"-", 7},  {"<", 5},  {">", 5},  {"&", 3},  {"^", 2},  {"|", 1}, {"", 0},
};

static enum kind peek(void) {
    enum kind kind = 0;
    at += strspn(at, " ");
    while (strncmp(at, operators[kind].text, strlen(operators[kind].text)) != 0)
        kind++;
    return kind;
}

static int apply(enum kind kind, int a, int b) {
    switch (kind) {
    case SHL: return a << b;
    case SHR: return a >> b;
    case LE: return a <= b;
    case GE: return a >= b;
    case EQ: return a == b;
    case NE: return a != b;
    case MUL: return a * b;
    case DIV: return a / b;
    case REM: return a % b;
    case ADD: return a + b;
    case SUB: return a - b;
    case LT: return a < b;
    case GT: return a > b;
    case AND: return a & b;
    case XOR: return a ^ b;
    default: return a | b;
    }
}

static int binary(int weakest);

static int unary(void) {
    at += strspn(at, " ");
    switch (*at++) {
    case '-': return -unary();
    case '!': return !unary();
    case '~': return ~unary();
    case '(': {
        int inner = binary(1);
        at++;
        return inner;
    }
    default: return strtol(at - 1, &at, 10);
    }
}

/* Operands, and the operators between them that bind at least as tightly as `weakest`. */
static int binary(int weakest) {
    int left = unary();
    for (enum kind kind; operators[kind = peek()].precedence >= weakest;) {
        at += strlen(operators[kind].text);
        left = apply(kind, left, binary(operators[kind].precedence + 1));
    }
    return left;
}

int main(void) {
    char line[1024];
    while ((at = fgets(line, sizeof line, stdin)))
        printf("%d\n", binary(1));
    return 0;
}
