//! The operators of C++, as a program writes them and before their operands say what they mean ([over.oper]).

use serde::{Deserialize, Serialize};

macro_rules! operators {
    ($($name:ident $spelling:literal)*) => {
        /// `+`, `-`, `*` and `&` each stand for both their unary and their binary use. All but `.*` can be overloaded.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Operator {
            $($name,)*
        }

        impl Operator {
            pub const ALL: &[Operator] = &[$(Operator::$name,)*];

            pub fn spelling(self) -> &'static str {
                match self {
                    $(Operator::$name => $spelling,)*
                }
            }

            /// The name of the function that overloads it.
            pub fn function_name(self) -> &'static str {
                match self {
                    $(Operator::$name => concat!("operator", $spelling),)*
                }
            }
        }
    };
}

operators! {
    New " new" Delete " delete" NewArray " new[]" DeleteArray " delete[]"
    Plus "+" Minus "-" Star "*" Slash "/" Percent "%" Caret "^" Amp "&" Pipe "|" ShiftLeft "<<" ShiftRight ">>"
    PlusAssign "+=" MinusAssign "-=" StarAssign "*=" SlashAssign "/=" PercentAssign "%=" CaretAssign "^="
    AmpAssign "&=" PipeAssign "|=" ShiftLeftAssign "<<=" ShiftRightAssign ">>=" Assign "="
    Equal "==" NotEqual "!=" Less "<" Greater ">" LessOrEqual "<=" GreaterOrEqual ">="
    And "&&" Or "||" Not "!" Tilde "~" Increment "++" Decrement "--" Comma ","
    DotStar ".*" ArrowStar "->*" Arrow "->" Call "()" Subscript "[]"
}

impl Operator {
    /// `operator new`, `operator delete` or one of their array forms.
    pub fn manages_memory(self) -> bool {
        matches!(self, Operator::New | Operator::Delete | Operator::NewArray | Operator::DeleteArray)
    }
}
