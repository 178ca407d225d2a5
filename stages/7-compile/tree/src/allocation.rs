//! `new` and `delete`, with their functions chosen ([expr.new], [expr.delete]).

use rcc_source::List;
use serde::{Deserialize, Serialize};

use crate::{Allocator, ExprId, GlobalId, Multiplicity, Type};

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct AllocationId;
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Allocation {
    /// It takes the size, then the alignment if `passes_alignment`, and then `placement`. If it cannot throw, a null
    /// result skips the initializer.
    pub allocator: GlobalId,
    pub passes_alignment: bool,
    pub placement: List<ExprId>,
    /// Called if the initializer throws: with the placement arguments if there are any, and else as `delete` would.
    pub deallocator: Option<GlobalId>,
    /// The object's type or, if there is a length, the element's.
    pub ty: Type,
    /// An integer of any type. One that is negative or too large throws `std::bad_array_new_length`.
    pub length: Option<ExprId>,
    /// The length is stored before the elements (Itanium C++ ABI 2.7).
    pub has_cookie: bool,
    /// With a length, this is [`Elements`](crate::ExprKind::Elements) of an array whose length is unknown.
    pub initializer: ExprId,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Deallocation {
    /// A pointer, which may be null.
    pub pointer: ExprId,
    pub multiplicity: Multiplicity,
    /// Its parameters say whether it wants the size and the alignment. For one object with a virtual destructor it is
    /// called only under [`Allocator::Global`]; otherwise the deleting destructor does the work.
    pub deallocator: GlobalId,
    pub allocator: Allocator,
    pub has_cookie: bool,
}
