//! What can be wrong with a literal.

rcc_diagnostics::kinds! { Encode:
    BAD_ESCAPE = Error "invalid-escape";
    UNKNOWN_ESCAPE = Violation "unknown-escape-sequence";
    ESCAPE_OUT_OF_RANGE = Violation "escape-out-of-range";
    GNU_ESCAPE = Extension "gnu-escape";
    BAD_CHARACTER_CONSTANT = Error "invalid-character-constant";
    LACKING_CHARACTER = Error "unencodable-character";
    MULTICHAR = Warning "multichar";
}
