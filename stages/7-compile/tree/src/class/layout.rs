//! Where a class's bases, members and vtable pointer lie (Itanium C++ ABI 2.4).

use crate::*;

impl Tree {
    /// Completes a class whose bases, flags and virtual functions are known, by giving each field its place.
    pub fn lay_out_class(&mut self, _class: RecordId, _members: &[(FieldId, MemberRequest)], _request: RecordRequest) {
        todo!("abi")
    }
}
