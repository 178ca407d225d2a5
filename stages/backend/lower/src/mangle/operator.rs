//! The two letters that stand for each operator (5.1.4.1).

use rcc_tree::Operator;

use super::Mangler;

impl Mangler<'_> {
    pub(super) fn operator(&mut self, operator: Operator, operands: usize) -> &mut Self {
        use Operator::*;
        self.put(match operator {
            Plus if operands == 1 => "ps",
            Minus if operands == 1 => "ng",
            Amp if operands == 1 => "ad",
            Star if operands == 1 => "de",
            New => "nw",
            NewArray => "na",
            Delete => "dl",
            DeleteArray => "da",
            Plus => "pl",
            Minus => "mi",
            Star => "ml",
            Slash => "dv",
            Percent => "rm",
            Caret => "eo",
            Amp => "an",
            Pipe => "or",
            ShiftLeft => "ls",
            ShiftRight => "rs",
            PlusAssign => "pL",
            MinusAssign => "mI",
            StarAssign => "mL",
            SlashAssign => "dV",
            PercentAssign => "rM",
            CaretAssign => "eO",
            AmpAssign => "aN",
            PipeAssign => "oR",
            ShiftLeftAssign => "lS",
            ShiftRightAssign => "rS",
            Assign => "aS",
            Equal => "eq",
            NotEqual => "ne",
            Less => "lt",
            Greater => "gt",
            LessOrEqual => "le",
            GreaterOrEqual => "ge",
            And => "aa",
            Or => "oo",
            Not => "nt",
            Tilde => "co",
            Increment => "pp",
            Decrement => "mm",
            Comma => "cm",
            DotStar => "ds",
            ArrowStar => "pm",
            Arrow => "pt",
            Call => "cl",
            Subscript => "ix",
        })
    }
}
