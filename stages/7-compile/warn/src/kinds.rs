//! What a valid program can be warned of.

rcc_diagnostics::kinds! { Compile:
    MISSING_RETURN = Warning "return-type";
    LOCAL_ADDRESS = Warning "return-local-addr";
    OVERFLOW = Warning "overflow";
    DIVISION_BY_ZERO = Warning "div-by-zero";
    WIDE_SHIFT = Warning "shift-count-overflow";
    NEGATIVE_SHIFT = Warning "shift-count-negative";
    NOT_FROM_HEAP = Warning "free-nonheap-object";
    MISMATCHED_RELEASE = Warning "mismatched-new-delete";
    UNUSED_RESULT = Warning "unused-result";
    CLASS_THROUGH_ELLIPSIS = Warning "non-pod-varargs";
    FORMAT = Warning "format";
    EXTRA_FORMAT_ARGUMENTS = Warning "format-extra-args";
    REPEATED_SIDE_EFFECT = Warning "macro-repeats-side-effect";
    MISSING_COMMA = Warning "string-concatenation";
    STRING_AS_BOOL = Warning "string-conversion";
    HIDDEN_HEADER = Warning "hidden-header";
    VEXING_PARSE = Warning "vexing-parse";
    STRING_COMPARISON = Warning "address";
    CHAINED_COMPARISON = Warning "parentheses";
    CONSTANT_ALTERNATIVE = Warning "constant-logical-operand";
    OVERLAPPING_COMPARISONS = Warning "tautological-overlap-compare";
    LOST_FRACTION = Warning "integer-division";
    CARET_AS_POWER = Warning "xor-used-as-pow";
    PARTED_BODY = Warning "empty-body";
    ONE_ROUND_TOO_MANY = Warning "array-bounds";
    OVERFULL_ARRAY = Warning "stringop-overflow";
    SELF_ASSIGNMENT = Warning "self-assign";

    MISSING_RETURN_IN_C = All "return-type";
    UNINITIALIZED = All "uninitialized";
    MAYBE_UNINITIALIZED = All "maybe-uninitialized";
    PARENTHESES = All "parentheses";
    FUNCTION_AS_TRUTH = All "address";
    ARRAY_COMPARISON = All "array-compare";
    MISLEADING_INDENTATION = All "misleading-indentation";
    DANGLING_ELSE = All "dangling-else";
    UNSEQUENCED = All "sequence-point";
    RESULT_OF_MAIN = All "main";
    REORDER = All "reorder";
    SIGN_COMPARISON = All "sign-compare";
    OUT_OF_BOUNDS = All "array-bounds";
    UNUSED_VARIABLE = All "unused-variable";
    ONLY_SET = All "unused-but-set-variable";
    UNUSED_FUNCTION = All "unused-function";
    UNUSED_LABEL = All "unused-label";
    UNUSED_VALUE = All "unused-value";
    UNHANDLED_ENUMERATOR = All "switch";
    NON_VIRTUAL_DELETE = All "delete-non-virtual-dtor";

    SIGN_COMPARISON_IN_C = Extra "sign-compare";
    UNUSED_PARAMETER = Extra "unused-parameter";
    FALL_THROUGH = Extra "implicit-fallthrough";
    EMPTY_BODY = Extra "empty-body";
    NEVER_NEGATIVE = Extra "type-limits";
    UNREACHABLE = Extra "unreachable-code";

    NON_VIRTUAL_DESTRUCTOR = OnRequest "non-virtual-dtor";
    SHADOW = OnRequest "shadow";
    VARIABLE_LENGTH = OnRequest "vla";
    FLOAT_EQUALITY = OnRequest "float-equal";
}
