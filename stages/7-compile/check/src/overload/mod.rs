//! Overload resolution ([over]).
//!
//! Each kind of call enters its candidates in a `Contest`, which notes how each fits or why it does not. The best viable
//! one is then called. The messages and the `overloads` view both read that one record.

mod address;
mod best;
mod built_in;
mod call;
mod candidate;
mod constructor;
mod failure;
mod indirect;
mod invoke;
mod operator;
mod view;
mod wording;

use std::collections::HashMap;

pub(crate) use best::Verdict;
pub(crate) use candidate::{Candidate, Contender, Contest};
pub(crate) use constructor::Constructors;
pub(crate) use failure::Subject;
pub(crate) use invoke::CallStyle;
pub use operator::Operation;
use rcc_source::{Seeded, Table};
use rcc_tree::*;
use rcc_view::Request;
pub use view::OVERLOADS;

use crate::convert::{ConversionFunctions, Latitude, Sequence};

/// What the `overloads` view has recorded, and the answers to questions that come up again and again.
pub(crate) struct Overloading {
    record: Option<view::Record>,
    pub conversion_functions: Table<RecordId, Option<ConversionFunctions>>,
    pub list_sequences: HashMap<(ExprId, Type, Latitude), Option<Sequence>, Seeded>,
    /// The one `{}` that stands for every part which a list leaves out, so that its answers are kept too.
    pub omission: Option<ExprId>,
    /// The aggregates that `{}` only fills with zeros. A short program can nest millions of parts in one.
    pub zeroed_aggregates: Table<RecordId, bool>,
    /// How many constructors are waiting for their arguments.
    pub open_constructions: usize,
}

impl Overloading {
    pub fn new(request: &Request) -> Overloading {
        Overloading {
            record: request.wants(&OVERLOADS).then(|| view::Record::new(request.folding)),
            conversion_functions: Table::default(),
            list_sequences: HashMap::default(),
            omission: None,
            zeroed_aggregates: Table::default(),
            open_constructions: 0,
        }
    }
}

/// The function that overload resolution prefers.
#[derive(Clone, Copy)]
pub struct Chosen {
    pub function: GlobalId,
    /// As lookup found it or its template, for the access check.
    pub found: Denotation,
}

/// A function, with the scope in which it was found.
#[derive(Clone, Copy)]
pub(crate) struct Selected {
    pub chosen: Chosen,
    pub place: FoundIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoChoice {
    NoneViable,
    Ambiguous,
}
