//! Instruction selection, register allocation and frames.
