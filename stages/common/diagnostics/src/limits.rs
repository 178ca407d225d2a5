//! Past one of these, rcc gives one short error that names it.

/// Brackets, blocks and other constructs inside one another.
pub const NESTING: usize = 2048;
pub const NESTED_INCLUDES: usize = 200;
/// Files entered in one unit, counting a header each time.
pub const FILES_ENTERED: usize = 1_000_000;
pub const TOKENS_FROM_ONE_MACRO_USE: usize = 16_000_000;
/// Bytes of initialized data in one object file.
pub const INITIALIZED_DATA: u64 = 2 << 30;
/// Copies that the ranges in one initializer, such as `[0 ... 99] = 1`, may make.
pub const REPEATED_INITIALIZERS: u64 = 16_000_000;
/// Bytes of one function's variables, and of one call's arguments.
pub const STACK_FRAME: u64 = 1 << 30;
pub const ERRORS_SHOWN: usize = 20;
