//! Phase 5: gives the characters and escape sequences of literals their values.
//!
//! Takes the spelling of a character constant or a string literal and gives its [`Element`]s: code points, and the
//! raw units that numeric escapes name. They become bytes once the [`Encoding`] is known, which for a string is only
//! after phase 6 has seen its neighbours. The execution character set is UTF-8 unless a flag names another,
//! and `wchar_t` holds UTF-32.

mod character;
mod element;
mod encoding;
mod kinds;
mod spelling;
mod view;

pub use character::{CharacterConstant, character_constant};
pub use element::{Element, Literal};
pub use encoding::{Encoding, encode};
pub use spelling::{spell_character, spell_string};
pub use view::{Encoded, LITERALS, VIEWS, literals_view};
