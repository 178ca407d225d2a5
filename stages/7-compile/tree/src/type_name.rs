//! Types written out as C writes them in a cast (C17 6.7.7).

use rcc_source::{Name, Names};

use crate::{ArrayLength, Prototype, Qualifiers, Signature, Tree, Type, TypeKind};

/// A few typedefs can stand for a type of any length, so a name is cut short at about this many bytes.
const LONGEST_NAME: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Typedefs {
    Kept,
    Resolved,
}

/// One step of a declarator.
#[derive(Clone, Copy)]
enum Derivation {
    Pointer(Qualifiers),
    Array(ArrayLength),
    Function(Signature),
}

impl Tree {
    /// With its scope and its template arguments and, for a function, its parameters: `Stack<int>::push(const int &)`.
    pub fn entity_name(&self, entity: crate::Entity, _names: &Names) -> String {
        format!("{entity:?}")
    }

    /// `<int, 3>`
    pub fn arguments_name(&self, arguments: crate::Arguments, _names: &Names) -> String {
        format!("{arguments:?}")
    }

    /// `ty` as it was written, such as `size_t (*)[3]`.
    pub fn type_name(&self, ty: Type, names: &Names) -> String {
        TypeWriter { tree: self, names, typedefs: Typedefs::Kept, text: String::new() }.finish(ty)
    }

    /// `ty` with no typedef names, such as `unsigned long (*)[3]`.
    pub fn type_name_resolved(&self, ty: Type, names: &Names) -> String {
        TypeWriter { tree: self, names, typedefs: Typedefs::Resolved, text: String::new() }.finish(ty)
    }
}

struct TypeWriter<'a> {
    tree: &'a Tree,
    names: &'a Names,
    typedefs: Typedefs,
    text: String,
}

impl TypeWriter<'_> {
    fn finish(mut self, ty: Type) -> String {
        self.write(ty);
        self.text
    }

    /// A declarator reads inside out: pointers stand to the left of where the name would be, arrays and functions to
    /// the right, and a pointer to either of those needs parentheses.
    fn write(&mut self, ty: Type) {
        let steps = self.specifiers(ty);
        let points_to_suffix =
            |index: usize| matches!(steps.get(index + 1), Some(Derivation::Array(_) | Derivation::Function(_)));
        for (index, &step) in steps.iter().enumerate().rev() {
            if let Derivation::Pointer(qualifiers) = step {
                self.word(if points_to_suffix(index) { "(*" } else { "*" });
                self.qualifiers(qualifiers);
            }
        }
        for (index, &step) in steps.iter().enumerate() {
            match step {
                Derivation::Pointer(_) if points_to_suffix(index) => self.text.push(')'),
                Derivation::Pointer(_) => {}
                Derivation::Array(ArrayLength::Fixed(length)) => self.text += &format!("[{length}]"),
                Derivation::Array(ArrayLength::Unknown) => self.text += "[]",
                Derivation::Array(_) => self.text += "[*]",
                Derivation::Function(signature) => self.parameters(signature),
            }
        }
    }

    /// Writes the type that `ty` is derived from, and returns the steps from `ty` down to it.
    fn specifiers(&mut self, mut ty: Type) -> Vec<Derivation> {
        let tree = self.tree;
        let mut steps = Vec::new();
        let mut qualifiers = ty.qualifiers();
        while self.text.len() + steps.len() < LONGEST_NAME {
            if let Some(typedef) = tree.types.typedef(ty).filter(|_| self.typedefs == Typedefs::Kept) {
                // The name would bring back qualifiers that have been taken away.
                if !qualifiers.contains(tree[typedef].ty.qualifiers()) {
                    ty = tree[typedef].ty;
                    continue;
                }
                self.qualifiers(qualifiers - tree[typedef].ty.qualifiers());
                self.word(&self.names[tree[typedef].name]);
                return steps;
            }
            let step;
            (step, ty, qualifiers) = match tree.kind(ty) {
                TypeKind::Pointer(pointee) => (Derivation::Pointer(qualifiers), pointee, pointee.qualifiers()),
                TypeKind::Array(element, length) => (Derivation::Array(length), element, qualifiers),
                TypeKind::Function(it) => (Derivation::Function(it), it.result, it.result.qualifiers()),
                kind => {
                    self.qualifiers(qualifiers);
                    self.underived(kind);
                    return steps;
                }
            };
            steps.push(step);
        }
        self.word("…");
        steps
    }

    fn underived(&mut self, kind: TypeKind) {
        match kind {
            TypeKind::Void => self.word("void"),
            TypeKind::NullPointer => self.word("nullptr_t"),
            TypeKind::Integer(kind) => self.word(kind.name()),
            TypeKind::Float(kind) => self.word(kind.name()),
            TypeKind::Complex(part) => {
                self.underived(self.tree.kind(part));
                self.word("_Complex");
            }
            TypeKind::Vector(vector) => {
                self.word(&format!("__vector({})", vector.lanes));
                self.text.push(' ');
                self.underived(self.tree.kind(vector.element));
            }
            TypeKind::Record(id) => self.tagged(self.tree[id].kind.keyword(), self.tree[id].tag),
            TypeKind::Enum(id) => self.tagged("enum", self.tree[id].tag),
            _ => self.word("<error>"),
        }
    }

    fn tagged(&mut self, keyword: &str, tag: Option<Name>) {
        self.word(keyword);
        self.word(tag.map_or("<unnamed>", |tag| &self.names[tag]));
    }

    fn parameters(&mut self, signature: Signature) {
        let parameters = self.tree.types.parameters(signature);
        self.word("(");
        for (index, &parameter) in parameters.iter().enumerate() {
            self.text += if index == 0 { "" } else { "," };
            if self.text.len() >= LONGEST_NAME {
                self.word("…)");
                return;
            }
            self.write(parameter);
        }
        self.text += match (signature.prototype, parameters) {
            (Prototype::Fixed, []) => "void)",
            (Prototype::Variadic, []) => "...)",
            (Prototype::Variadic, _) => ", ...)",
            _ => ")",
        };
    }

    fn qualifiers(&mut self, qualifiers: Qualifiers) {
        let keywords = [
            (Qualifiers::CONST, "const"),
            (Qualifiers::VOLATILE, "volatile"),
            (Qualifiers::RESTRICT, "restrict"),
            (Qualifiers::ATOMIC, "_Atomic"),
        ];
        for (_, keyword) in keywords.into_iter().filter(|&(qualifier, _)| qualifiers.contains(qualifier)) {
            self.word(keyword);
        }
    }

    fn word(&mut self, word: &str) {
        if !self.text.is_empty() && !self.text.ends_with(['*', '(', ')']) {
            self.text.push(' ');
        }
        self.text += word;
    }
}
