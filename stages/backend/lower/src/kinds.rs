//! What a valid program can ask for and the back end cannot give.

rcc_diagnostics::kinds! { Backend:
    INLINE_ASSEMBLY = Error "inline-assembly";
    MISSING_FEATURE = Error "missing-feature";
    TOO_MANY_ARRAYS = Fatal "too-many-arrays";
    SYMBOL_REDEFINED = Error "symbol-redefined";
}
