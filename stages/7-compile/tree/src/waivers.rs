//! What the program itself forbids the optimizer to assume.

use rcc_source::Span;
use serde::{Deserialize, Serialize};

/// The attributes and pragmas that waive each assumption. To assume less is always right, so one holds for the whole unit.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Waivers {
    /// These let an access reach an object of another type.
    pub of_aliasing: Vec<Span>,
    /// These make signed arithmetic wrap.
    pub of_overflow: Vec<Span>,
}

impl Waivers {
    /// Takes the options of `optimize`, the attribute or the pragma. The others cannot change what a program does.
    pub fn heed(&mut self, options: &str, span: Span) {
        for option in options.split(['"', ',', ' ']) {
            match option.trim_start_matches("-f") {
                "no-strict-aliasing" => self.of_aliasing.push(span),
                "wrapv" | "no-strict-overflow" => self.of_overflow.push(span),
                _ => {}
            }
        }
    }
}
