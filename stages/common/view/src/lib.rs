//! The one model in which every stage describes its work.
//!
//! A stage declares a [`ViewInfo`] for each of its views, asks the [`Request`] once whether anyone is looking, and
//! if so fills a [`ViewBuilder`] with [`Row`]s from what the real compile recorded. Renderers know only this
//! model, so a new view appears in every format.

mod builder;
mod bytes;
mod narrowing;
mod row;
mod view;

pub use builder::ViewBuilder;
pub use bytes::hex_bytes;
pub use narrowing::{FunctionName, Region};
pub use rcc_source::Stage;
pub use row::{Cell, Role, Row, Style, counted};
pub use view::{Edge, Folding, Graph, Request, Shape, View, ViewInfo};
