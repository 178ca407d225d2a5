//! Guesses at which way a branch goes, made without running the program.

use serde::{Deserialize, Serialize};

/// A rule of thumb about branches. Most are from Ball and Larus, "Branch Prediction for Free" (1993).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Heuristic {
    Expect,
    NoReturn,
    Loop,
    Null,
    Negative,
    Equality,
    Call,
    Even,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forecast {
    /// How often the branch is expected to go to its `then` block.
    pub percent: u8,
    pub heuristic: Heuristic,
}

impl Heuristic {
    /// How often it is right, in percent, and what it says.
    fn claim(self) -> (u8, &'static str) {
        match self {
            Heuristic::Expect => (98, "`__builtin_expect` says so"),
            Heuristic::NoReturn => (100, "a path that never returns is an error's"),
            Heuristic::Loop => (90, "a loop usually goes round again"),
            Heuristic::Null => (65, "a pointer is seldom null"),
            Heuristic::Negative => (80, "a negative number often means failure"),
            Heuristic::Equality => (65, "two values are seldom equal"),
            Heuristic::Call => (67, "a call that can be avoided usually is"),
            Heuristic::Even => (50, "nothing tells the two ways apart"),
        }
    }

    pub fn saying(self) -> &'static str {
        self.claim().1
    }

    /// The forecast for a branch whose condition this heuristic expects to be `outcome`.
    pub fn forecast(self, outcome: bool) -> Forecast {
        let (percent, _) = self.claim();
        Forecast { percent: if outcome { percent } else { 100 - percent }, heuristic: self }
    }
}
