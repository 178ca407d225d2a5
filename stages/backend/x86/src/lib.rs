//! x86-64 instructions, their printer and their encoder.
