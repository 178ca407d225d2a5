//! What the checker can find wrong.

rcc_diagnostics::kinds! { Compile:
    MISSING_FEATURE = Error "missing-feature";
    NEWER_EDITION = Fatal "missing-feature";
    TOO_LARGE = Error "too-large";
    TYPE_LIMIT = Fatal "type-limit";
    EXTENSION = Extension "pedantic";

    UNDECLARED = Error "undeclared-name";
    UNKNOWN_TYPE = Error "unknown-type-name";
    IMPLICIT_FUNCTION = Violation "implicit-function-declaration";
    IMPLICIT_INT = Violation "implicit-int";
    DEPRECATED = Warning "deprecated-declarations";

    BAD_SPECIFIER = Error "bad-specifier";
    MISPLACED_SPECIFIER = Violation "misplaced-specifier";
    EMPTY_DECLARATION = Violation "missing-declarations";
    BAD_DECLARATOR = Error "bad-declarator";
    BAD_ARRAY = Error "bad-array";
    FOLDED_LENGTH = Violation "folded-array-length";
    ASSUMED_LENGTH = Warning "tentative-definition-array";
    BAD_PARAMETER = Error "bad-parameter";
    VOID_PARAMETER = Warning "void-parameter";
    NAMES_WITHOUT_TYPES = Violation "parameter-names-without-types";
    TAG_IN_PROTOTYPE = Warning "visibility";
    BAD_MEMBER = Error "bad-member";
    BAD_ENUMERATION = Error "bad-enumeration";
    BAD_ALIGNMENT = Error "bad-alignment";
    BAD_ATTRIBUTE = Error "bad-attribute";
    IGNORED_ATTRIBUTE = Warning "attributes";
    BAD_PRAGMA = Warning "pragmas";
    INCOMPLETE_TYPE = Error "incomplete-type";
    REDEFINITION = Error "redefinition";
    CONFLICT = Error "conflicting-declarations";
    LATE_DECLARATION = Violation "late-declaration";
    STATIC_IN_INLINE = Violation "static-in-inline";
    NEVER_DEFINED = Violation "undefined-internal";
    STATIC_ASSERTION = Error "static-assertion";

    NOT_CONSTANT = Error "not-constant";
    READS_VARIABLE = Violation "gnu-folding-constant";
    BAD_INITIALIZER = Error "bad-initializer";
    EXCESS_INITIALIZER = Violation "excess-initializers";
    INITIALIZED_EXTERN = Warning "extern-initializer";

    BAD_NUMBER = Error "bad-number";
    OVERFLOW = Violation "overflow";
    MEASURED_PARAMETER = Warning "sizeof-array-argument";
    STRING_PLUS_NUMBER = Warning "string-plus-int";
    UNDERFLOW = Warning "underflow";
    BAD_OPERAND = Error "bad-operand";
    NOT_ASSIGNABLE = Error "not-assignable";
    NO_SUCH_MEMBER = Error "no-such-member";
    BAD_CALL = Error "bad-call";
    BAD_CAST = Error "bad-cast";
    BAD_GENERIC = Error "bad-generic-selection";
    BAD_BUILTIN = Error "bad-builtin-call";
    PROMOTED_ARGUMENT = Warning "varargs";

    INCOMPATIBLE_TYPES = Error "incompatible-types";
    INTEGER_CONVERSION = Violation "int-conversion";
    INCOMPATIBLE_POINTERS = Violation "incompatible-pointer-types";
    DISCARDED_QUALIFIERS = Violation "discarded-qualifiers";
    POINTER_SIGN = Extension "pointer-sign";
    DISTINCT_POINTERS = Violation "compare-distinct-pointer-types";

    MISPLACED_STATEMENT = Error "misplaced-statement";
    BAD_JUMP = Error "bad-jump";
    BAD_CASE = Error "bad-case";
    EMPTY_CASE = Warning "switch-outside-range";
    RETURN_MISMATCH = Violation "return-type";

    // C++: names and declarations.
    AMBIGUOUS_NAME = Error "ambiguous-name";
    BAD_RETURN = Error "bad-return";
    BAD_CAPTURE = Error "bad-capture";
    CIRCULAR = Error "circular-definition";

    // C++: classes and functions.
    INACCESSIBLE = Error "inaccessible";
    BAD_CLASS = Error "bad-class";
    BAD_BASE = Error "bad-base";
    AMBIGUOUS_BASE = Error "ambiguous-base";
    BAD_FRIEND = Error "bad-friend";
    BAD_OVERRIDE = Error "bad-override";
    ABSTRACT_CLASS = Error "abstract-class";
    BAD_MEMBER_INITIALIZER = Error "bad-member-initializer";
    BAD_FUNCTION = Error "bad-function";
    REGISTER = Violation "register";
    UNUSUAL_MAIN = Violation "main";
    BAD_OPERATOR = Error "bad-operator";
    BAD_DEFAULT_ARGUMENT = Error "bad-default-argument";
    BAD_DEFAULTED = Error "bad-defaulted-function";
    DELETED_FUNCTION = Error "deleted-function";

    // C++: conversions and overloading.
    NO_VIABLE_FUNCTION = Error "no-matching-function";
    AMBIGUOUS_CALL = Error "ambiguous-call";
    BAD_CONVERSION = Error "bad-conversion";
    WRITABLE_STRING = Violation "write-strings";
    PARENTHESIZED_LIST = Violation "parenthesized-list";
    NARROWING = Violation "narrowing";
    NARROWED_CONSTANT = Error "narrowed-constant";

    // C++: expressions.
    BAD_NEW = Error "bad-new";
    INCOMPLETE_DELETE = Violation "delete-incomplete";
    NO_SIZE = Violation "pointer-arith";
    TURNED_OFF = Error "feature-turned-off";

    // C++: templates.
    BAD_TEMPLATE = Error "bad-template";
    BAD_TEMPLATE_ARGUMENT = Error "bad-template-argument";
    BAD_PACK = Error "bad-pack";
    BAD_SPECIALIZATION = Error "bad-specialization";
    DEDUCTION_FAILED = Error "deduction-failed";
    TEMPLATE_DEPTH = Fatal "template-depth";
}
