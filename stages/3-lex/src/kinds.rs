//! What can be wrong with the characters of a file.

rcc_diagnostics::kinds! { Lex:
    UNTERMINATED_COMMENT = Fatal "unterminated-comment";
    UNTERMINATED_RAW_STRING = Fatal "unterminated-raw-string";
    UNTERMINATED_LITERAL = Error "unterminated-literal";
    INVALID_BYTES = Fatal "invalid-bytes";
    RICH_TEXT = Fatal "rich-text";
    STRAY_CHARACTER = Error "stray-character";
    UNICODE_SPACE = Warning "unicode-whitespace";
    CONTINUED_COMMENT = Warning "comment";
    LINE_COMMENT_IN_C89 = Extension "c89-comment";
}
