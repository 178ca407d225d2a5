//! What the parser can find wrong.

rcc_diagnostics::kinds! { Compile:
    SYNTAX = Error "syntax";
    LAX_SYNTAX = Violation "lax-syntax";
    NESTING = Fatal "nesting-limit";
}
