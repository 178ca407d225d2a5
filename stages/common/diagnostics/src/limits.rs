//! Past one of these, rcc gives one short error that names it.

/// Brackets, blocks and other constructs inside one another.
pub const NESTING: usize = 2048;
/// The `?:` operators in one chain, and in those around it.
pub const CONDITIONAL_ARMS: usize = 20_000;
/// The parts of one type with its typedef names spelled out.
pub const TYPE_PARTS: u32 = 1_000_000;
/// The arguments in one parameter pack.
pub const PACK_ELEMENTS: usize = 250_000;
/// The base class subobjects of one class that are empty or dynamic, or hold such: each has to be placed by itself.
pub const BASE_SUBOBJECTS: u32 = 100_000;
/// Each is compared with all the others.
pub const GENERIC_ASSOCIATIONS: usize = 4096;
/// The variable length arrays in scope at a call of `alloca`, which has to tell each of them.
pub const ARRAYS_AROUND_ALLOCA: usize = 128;
pub const NESTED_INCLUDES: usize = 200;
/// Files entered in one unit, counting a header each time.
pub const FILES_ENTERED: usize = 1_000_000;
pub const TOKENS_FROM_ONE_MACRO_USE: usize = 16_000_000;
/// A step reads or copies one token, or one byte of an operand of `#` or `##`.
pub const STEPS_IN_ONE_MACRO_USE: usize = 48_000_000;
/// Bytes of initialized data in one object file.
pub const INITIALIZED_DATA: u64 = 2 << 30;
/// Copies that the ranges in one initializer, such as `[0 ... 99] = 1`, may make.
pub const REPEATED_INITIALIZERS: u64 = 16_000_000;
/// Bytes of one function's variables, and of one call's arguments.
pub const STACK_FRAME: u64 = 1 << 30;
pub const VECTOR_LANES: u16 = 4096;
/// Bytes of text that the macros and repetitions of one assembly file may make.
pub const EXPANDED_ASSEMBLY: usize = 32 << 20;
pub const ERRORS_SHOWN: usize = 20;

/// The limits that flags can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Instantiations inside one another: `-ftemplate-depth`.
    pub template_depth: u32,
    /// Calls inside one another in a constant expression: `-fconstexpr-depth`.
    pub constexpr_depth: u32,
    /// Statements and operations in one constant expression: `-fconstexpr-steps`.
    pub constexpr_steps: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { template_depth: 1024, constexpr_depth: 512, constexpr_steps: 1 << 25 }
    }
}
