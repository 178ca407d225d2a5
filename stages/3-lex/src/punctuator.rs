//! Punctuators (C17 6.4.6, [lex.operators]).

use serde::{Deserialize, Serialize};

macro_rules! punctuators {
    ($($name:ident $spelling:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Punct {
            $(#[doc = concat!("`", $spelling, "`")] $name,)*
        }

        impl Punct {
            pub const ALL: &[Punct] = &[$(Punct::$name),*];

            pub const fn spelling(self) -> &'static str {
                match self {
                    $(Punct::$name => $spelling,)*
                }
            }
        }
    };
}

punctuators! {
    LeftParen "("  RightParen ")"  LeftBracket "["  RightBracket "]"  LeftBrace "{"  RightBrace "}"
    Dot "."  Arrow "->"  Ellipsis "..."  Comma ","  Semicolon ";"  Question "?"  Colon ":"  ColonColon "::"
    Plus "+"  Minus "-"  Star "*"  Slash "/"  Percent "%"  PlusPlus "++"  MinusMinus "--"
    Amp "&"  Pipe "|"  Caret "^"  Tilde "~"  LessLess "<<"  GreaterGreater ">>"
    Bang "!"  AmpAmp "&&"  PipePipe "||"
    Less "<"  Greater ">"  LessEqual "<="  GreaterEqual ">="  EqualEqual "=="  BangEqual "!="
    Equal "="  PlusEqual "+="  MinusEqual "-="  StarEqual "*="  SlashEqual "/="  PercentEqual "%="
    AmpEqual "&="  PipeEqual "|="  CaretEqual "^="  LessLessEqual "<<="  GreaterGreaterEqual ">>="
    Hash "#"  HashHash "##"  DotStar ".*"  ArrowStar "->*"
}

macro_rules! operator_words {
    ($($word:literal $punct:ident)*) => {
        impl Punct {
            /// The operator that C++ also spells as `word` ([lex.digraph]).
            #[inline]
            pub(crate) fn named(word: &str) -> Option<Punct> {
                match word {
                    $($word => Some(Punct::$punct),)*
                    _ => None,
                }
            }

            const fn word(self) -> Option<&'static str> {
                match self {
                    $(Punct::$punct => Some($word),)*
                    _ => None,
                }
            }
        }
    };
}

operator_words! {
    "and" AmpAmp  "or" PipePipe  "not" Bang  "not_eq" BangEqual  "bitand" Amp  "bitor" Pipe  "xor" Caret  "compl" Tilde
    "and_eq" AmpEqual  "or_eq" PipeEqual  "xor_eq" CaretEqual
}

impl Punct {
    /// The spelling for keyboards that lack the usual one: a digraph (C17 6.4.6p3), or a word of C++.
    pub const fn alternative(self) -> Option<&'static str> {
        match self {
            Punct::LeftBracket => Some("<:"),
            Punct::RightBracket => Some(":>"),
            Punct::LeftBrace => Some("<%"),
            Punct::RightBrace => Some("%>"),
            Punct::Hash => Some("%:"),
            Punct::HashHash => Some("%:%:"),
            _ => self.word(),
        }
    }
}

impl std::fmt::Display for Punct {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.spelling())
    }
}
