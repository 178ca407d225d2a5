//! What can go wrong in phase 4.

rcc_diagnostics::kinds! { Preprocess:
    UNREADABLE_FILE = Fatal "unreadable-file";
    MISSING_FILE = Fatal "missing-file";
    LIMIT = Fatal "preprocessor-limit";
    UNTERMINATED_CALL = Fatal "unterminated-macro-call";
    MISSING_BOUNDARY = Fatal "missing-precompiled-boundary";
    BAD_MODULE_MAP = Fatal "invalid-module-map";

    UNDECLARED_USE = Error "undeclared-module-use";
    PRIVATE_HEADER = Error "private-header";
    BAD_DIRECTIVE = Error "invalid-directive";
    BAD_DEFINITION = Error "invalid-macro-definition";
    BAD_CONDITION = Error "invalid-condition";
    BAD_OPERAND = Error "invalid-operand";
    BAD_PASTE = Error "invalid-token-paste";
    ARGUMENT_COUNT = Error "macro-argument-count";
    UNBALANCED_CONDITIONAL = Error "unbalanced-conditional";
    POISONED = Error "poisoned-identifier";
    ERROR_DIRECTIVE = Error "error-directive";

    REDEFINED = Violation "macro-redefined";
    BUILTIN_REDEFINED = Violation "builtin-macro-redefined";
    EXTRA_TOKENS = Violation "extra-tokens";
    ENDIF_LABELS = Violation "endif-labels";
    SLOPPY_DEFINITION = Violation "sloppy-macro-definition";
    MISPLACED_VARIADIC_NAME = Violation "misplaced-va-args";
    OVERFLOW = Violation "overflow";

    VARIADIC_EXTENSION = Extension "variadic-macros";
    EXTENSION = Extension "preprocessor-extension";

    SUSPECT_MODULE_MAP = Warning "module-map";
    WARNING_DIRECTIVE = Warning "cpp";
    IGNORED_IN_MAIN_FILE = Warning "ignored-outside-header";
}
