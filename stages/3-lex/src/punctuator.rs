//! Punctuators (C17 6.4.6).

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
    Hash "#"  HashHash "##"
}

impl Punct {
    /// The spelling for keyboards that lack the usual one (C17 6.4.6p3).
    pub const fn digraph(self) -> Option<&'static str> {
        match self {
            Punct::LeftBracket => Some("<:"),
            Punct::RightBracket => Some(":>"),
            Punct::LeftBrace => Some("<%"),
            Punct::RightBrace => Some("%>"),
            Punct::Hash => Some("%:"),
            Punct::HashHash => Some("%:%:"),
            _ => None,
        }
    }
}

impl std::fmt::Display for Punct {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.spelling())
    }
}
