//! What a valid program can ask for and the back end cannot give.

rcc_diagnostics::kinds! { Backend:
    DATA_TOO_LARGE = Error "data-too-large";
    FRAME_TOO_LARGE = Error "frame-too-large";
    INLINE_ASSEMBLY = Error "inline-assembly";
    SYMBOL_REDEFINED = Error "symbol-redefined";
}
