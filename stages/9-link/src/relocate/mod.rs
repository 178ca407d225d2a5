//! Relocations: the fields in code and data that an object left blank, each with a rule for its value.
//!
//! [`plan`] decides what one relocation needs, and is asked twice: by [`scan`] before the layout, to size the GOT and
//! the PLT, and by [`apply`] after it, to write the value.

pub mod apply;
pub mod formula;
pub mod plan;
pub mod scan;
