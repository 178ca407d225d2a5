//! Lambdas ([expr.prim.lambda]). Each is an object of a class of its own, whose `operator()` has its body.

mod capture;
mod closure;
mod conversion;
mod introducer;
mod numbering;
mod variable_length;

use std::collections::HashMap;

use capture::Capture;
pub use capture::{CaptureMode, Captured};
pub use closure::{LambdaPattern, LambdaSpecifiers, OpenLambda};
pub use introducer::{Taken, WrittenCapture};
use rcc_source::{Seeded, Span};
use rcc_tree::*;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Lambdas {
    closures: HashMap<RecordId, Closure, Seeded>,
    /// Those whose closing braces are still to come.
    open: Vec<RecordId>,
    /// Those of each default value, in order.
    in_defaults: HashMap<LazyId, Vec<RecordId>, Seeded>,
    pub patterns: rcc_source::Table<LambdaId, LambdaPattern>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Closure {
    default: Option<CaptureMode>,
    captures: Vec<Capture>,
    /// The hidden variables of the variable length arrays that it uses.
    lengths: Vec<LocalId>,
    /// The type of `this` around the lambda.
    outer_this: Option<Type>,
    /// What its body names while that is a template: variables and, as `None`, `this`.
    wanted: Vec<(Option<Entity>, Span)>,
}
