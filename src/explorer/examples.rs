//! The programs that the explorer brings with it.

use crate::driver::Subject;

pub struct Example {
    pub name: &'static str,
    pub about: &'static str,
    text: &'static str,
}

macro_rules! examples {
    ($($name:literal $about:literal)*) => {
        [$(Example { name: $name, about: $about, text: include_str!(concat!("../../tutorials/examples/", $name)) }),*]
    };
}

/// The first is opened when no file is named.
pub static EXAMPLES: &[Example] = &examples! {
    "phases.c" "something for every phase to do"
    "hello.c" "the smallest useful program"
    "macros.c" "#, ## and rescanning (phase 4)"
    "conversions.c" "why -1 < 1u is false (phase 7)"
    "layout.c" "padding and bit-fields (phase 7)"
    "overloads.cpp" "which function a call means (phase 7)"
    "templates.cpp" "what is made, and what is not (phase 8)"
    "gcd.c" "a loop, from graph to bytes (back end)"
};

impl Example {
    pub fn subject(&self) -> Subject {
        Subject::Text { name: self.name, text: self.text }
    }
}
