//! Where things are, and what they are called.
//!
//! Gives every later stage positions ([`Pos`], [`Span`]), the [`SourceMap`] that turns one back into a file, a
//! line and a chain of macros, interned [`Name`]s, and the flat [`Table`]s that hold each stage's data. All of it
//! belongs to one translation unit, takes no lock, and is plain data that can be written out and read back.

mod groups;
mod map;
mod name;
mod packed;
mod paged;
mod pool;
mod seed;
mod span;
mod stage;
mod table;
mod text;

pub use groups::Groups;
pub use map::{Additions, Expansion, File, FileId, LineMark, Location, MapSize, Provenance, SourceMap};
pub use name::{Name, Names, Spellings, special_names};
pub use packed::{Packed, pack, unpack};
pub use paged::{Paged, PagedPool};
pub use pool::{List, Pool};
pub use seed::Seeded;
pub use span::{CopyId, Origin, Pos, Span, UnitId};
pub use stage::Stage;
pub use table::{Id, PagedTable, Rows, Table};
pub use text::{SourceText, Splice};
