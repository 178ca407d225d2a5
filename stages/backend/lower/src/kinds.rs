//! What a valid program can ask for and an object file cannot hold.

rcc_diagnostics::kinds! { Backend:
    DATA_TOO_LARGE = Error "data-too-large";
    FRAME_TOO_LARGE = Error "frame-too-large";
    SYMBOL_REDEFINED = Error "symbol-redefined";
}
