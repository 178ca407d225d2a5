//! What a beginner most likely meant, where a rule can only say that it is broken.
//!
//! Nothing here decides whether a program is valid. Each function only adds to the message of an error, or
//! warns of what the finished tree would no longer show or would show too late.

mod classes;
mod edition;
mod operands;
mod placement;
mod pointers;

use rcc_source::{Pos, Span};
use rcc_tree::*;

use crate::{Checker, Sought};

pub(crate) fn first_word(text: &str) -> &str {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default()
}

impl Checker<'_> {
    /// The text after `span`, which the parser has yet to reach or has long passed, and where it starts.
    fn rest_of_file(&self, span: Span) -> Option<(Pos, &str)> {
        let sources = &self.unit.sources;
        let (file, end) = (&sources[sources.file_at(span.start)?], sources.in_file(span).end);
        Some((end, file.text.logical().get((end.0 - file.start.0) as usize..)?))
    }

    pub(crate) fn text_after(&self, span: Span) -> Option<&str> {
        Some(self.rest_of_file(span)?.1.trim_start())
    }

    pub(crate) fn text_before(&self, span: Span) -> Option<&str> {
        let sources = &self.unit.sources;
        let file = &sources[sources.file_at(span.start)?];
        file.text.logical().get(..sources.in_file(span).start.0.checked_sub(file.start.0)? as usize)
    }

    fn is_char(&self, ty: Type) -> bool {
        self.tree.integer_kind(ty) == Some(IntegerKind::Char)
    }

    fn is_c_string(&self, ty: Type) -> bool {
        let element = self.tree.pointee(ty).unwrap_or(self.tree.innermost_element(ty));
        element != ty && self.is_char(element)
    }

    fn has_member(&mut self, ty: Type, name: Unqualified) -> bool {
        let class = self.tree.record_of(ty).filter(|&it| self.is_cxx() && self.tree[it].layout.is_some());
        class.is_some_and(|it| !self.look_up_member(it, name, Sought::Anything).is_empty())
    }

    fn has_member_named(&mut self, ty: Type, name: &str) -> bool {
        self.unit.names.find(name).is_some_and(|it| self.has_member(ty, Unqualified::Identifier(it)))
    }

    /// A `std::string`, or a class that works like one.
    fn is_text(&mut self, ty: Type) -> bool {
        self.has_member_named(ty, "c_str")
    }
}
