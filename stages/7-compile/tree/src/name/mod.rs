//! Types, entities and template arguments, written out as a programmer would write them.

mod declarator;
mod entity;
mod term;

use rcc_dialect::Language;
use rcc_source::Names;

use crate::*;

/// A few typedefs can stand for a type of any length, so a name is cut short at about this many bytes.
const LONGEST_NAME: usize = 1000;
/// A debugger tells types apart by their names, so these are allowed more.
const LONGEST_EXACT_NAME: usize = 16_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Typedefs {
    Kept,
    /// But a library's class still goes by its customary name, such as `std::string`.
    Resolved,
    /// For text that the program itself sees.
    Unused,
    /// As `Unused`, and no namespace or default argument is left out either.
    Exact,
}

struct Writer<'a> {
    tree: &'a Tree,
    names: &'a Names,
    typedefs: Typedefs,
    text: String,
}

impl Tree {
    /// `ty` as it was written, such as `size_t (*)[3]`.
    pub fn type_name(&self, ty: Type, names: &Names) -> String {
        self.written(names, Typedefs::Kept, |writer| writer.ty(ty))
    }

    /// `ty` with no typedef names, such as `unsigned long (*)[3]`.
    pub fn type_name_resolved(&self, ty: Type, names: &Names) -> String {
        self.written(names, Typedefs::Resolved, |writer| writer.ty(ty))
    }

    /// With its scope and its template arguments and, for a function, its parameters: `Stack<int>::push(const int &)`.
    pub fn entity_name(&self, entity: Entity, names: &Names) -> String {
        self.written(names, Typedefs::Kept, |writer| writer.entity(entity))
    }

    /// As [`Tree::entity_name`], but with no parameters. It also names a variable.
    pub fn function_name(&self, global: GlobalId, names: &Names) -> String {
        self.written(names, Typedefs::Kept, |writer| writer.global_name(global))
    }

    /// A class, a function or a variable without its scope, and with its template arguments in full.
    pub fn exact_name(&self, entity: Entity, names: &Names) -> String {
        self.written(names, Typedefs::Exact, |writer| writer.unscoped(entity))
    }

    /// `int (*name)[3]`
    pub fn declaration_text(&self, ty: Type, name: &str, names: &Names) -> String {
        self.written(names, Typedefs::Kept, |writer| writer.declaration(ty, name))
    }

    /// An expression of a template, as it is written.
    pub fn expression_text(&self, expr: ExprId, names: &Names) -> String {
        self.written(names, Typedefs::Kept, |writer| writer.expression(expr))
    }

    /// As GCC has it in `__PRETTY_FUNCTION__`: `static int Box<int>::f(int) [with T = int]`.
    pub fn function_signature(&self, function: GlobalId, names: &Names) -> String {
        self.written(names, Typedefs::Unused, |writer| writer.signature_of(function))
    }

    /// `<int, 3>`
    pub fn arguments_name(&self, arguments: Arguments, names: &Names) -> String {
        self.written(names, Typedefs::Kept, |writer| writer.arguments(&self[arguments]))
    }

    /// `int` or `3`. A pack's elements have commas between them.
    pub fn argument_name(&self, argument: Argument, names: &Names) -> String {
        self.written(names, Typedefs::Kept, |writer| writer.argument(argument))
    }

    fn written(&self, names: &Names, typedefs: Typedefs, write: impl FnOnce(&mut Writer)) -> String {
        let mut writer = Writer { tree: self, names, typedefs, text: String::new() };
        write(&mut writer);
        writer.text
    }
}

impl Writer<'_> {
    fn is_cxx(&self) -> bool {
        self.tree.language == Language::Cxx
    }

    fn is_exact(&self) -> bool {
        self.typedefs == Typedefs::Exact
    }

    fn limit(&self) -> usize {
        if self.is_exact() { LONGEST_EXACT_NAME } else { LONGEST_NAME }
    }

    fn is_full(&self) -> bool {
        self.text.len() >= self.limit()
    }

    fn put(&mut self, text: &str) {
        self.text += text;
    }

    /// Puts a space first, where one is wanted.
    fn word(&mut self, word: &str) {
        if !self.text.is_empty() && !self.text.ends_with(['*', '&', '(', ')', '<', '[', '{', '~', ' ']) {
            self.text.push(' ');
        }
        self.text += word;
    }

    fn with_commas<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl Fn(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            self.put(if index == 0 { "" } else { ", " });
            if self.is_full() {
                return self.put("…");
            }
            write(self, item);
        }
    }
}
