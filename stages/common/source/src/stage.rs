//! The steps of a compile, which views and diagnostics both name.

/// The nine translation phases of C++ ([lex.phases]; C lacks the eighth) and the back end, in the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    Charset,
    Splice,
    Lex,
    Preprocess,
    Encode,
    Concat,
    Compile,
    Instantiate,
    Backend,
    Link,
}

impl Stage {
    pub const ALL: [Stage; 10] = {
        use Stage::*;
        [Charset, Splice, Lex, Preprocess, Encode, Concat, Compile, Instantiate, Backend, Link]
    };

    /// The phase's number in the C++ standard. The back end has none.
    pub fn phase(self) -> Option<u8> {
        match self {
            Stage::Backend => None,
            Stage::Link => Some(9),
            _ => Some(self as u8 + 1),
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Stage::Charset => "decode characters",
            Stage::Splice => "splice lines",
            Stage::Lex => "split into tokens",
            Stage::Preprocess => "preprocess",
            Stage::Encode => "encode literals",
            Stage::Concat => "join strings",
            Stage::Compile => "parse and check",
            Stage::Instantiate => "instantiate templates",
            Stage::Backend => "generate code",
            Stage::Link => "link",
        }
    }
}
