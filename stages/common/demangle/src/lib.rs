//! The names of C++ symbols, made readable for messages and views.
//!
//! Takes a name that is mangled as the Itanium C++ ABI says (section 5.1), from any compiler, and gives the
//! declaration that it stands for or the [`Piece`]s that it is made of. Any text is safe to pass.

mod pieces;

use cpp_demangle::{DemangleOptions, DemangleWrite, Symbol};

pub use pieces::{Piece, pieces};

/// Each substitution can double the length of a name.
const LONGEST: usize = 2000;

/// `geo::area(int)` for `_ZN3geo4areaEi`, and `None` for a name that is not mangled.
pub fn demangled(name: &str) -> Option<String> {
    // The library would also read `i` or `f`, which are C's names here, as types.
    let symbol = name.starts_with("_Z").then(|| Symbol::new(name).ok())??;
    let mut text = Bounded(String::new());
    match symbol.structured_demangle(&mut text, &DemangleOptions::default()) {
        Ok(()) => Some(text.0),
        Err(_) => (text.0.len() > LONGEST).then(|| text.0 + "…"),
    }
}

struct Bounded(String);

impl DemangleWrite for Bounded {
    fn write_string(&mut self, text: &str) -> std::fmt::Result {
        self.0.push_str(text);
        if self.0.len() > LONGEST { Err(std::fmt::Error) } else { Ok(()) }
    }
}

/// Whether `symbol` names something in `std`, or in a namespace whose name is reserved for the library ([lex.name]).
pub fn belongs_to_library(symbol: &[u8]) -> bool {
    let Some(name) = symbol.strip_prefix(b"_Z") else { return false };
    // Capitals come first for a vtable, a guard, a local or a nested name, and for a member's qualifiers.
    let capitals = name.iter().take_while(|byte| byte.is_ascii_uppercase()).count();
    let digits = name[capitals..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    match digits {
        0 => name[..capitals].ends_with(b"S"),
        _ => name[capitals + digits..].starts_with(b"__"),
    }
}
