//! Declaration specifiers: the words before the declarators, which may come in any order (C17 6.7.1 to 6.7.5).

use rcc_dialect::{Keyword, Standard};
use rcc_source::Span;
use rcc_tree::{ExprId, FloatKind, IntegerKind, Qualifiers, Type};
use serde::{Deserialize, Serialize};

use crate::{Attributes, Checker, TypeName, kinds};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StorageClass {
    Typedef,
    Extern,
    Static,
    Auto,
    Register,
    Mutable,
}

/// The specifier that says which type it is, before `long`, `unsigned` and the like modify it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Base {
    Char,
    Int,
    Int128,
    Float(FloatKind),
    /// One that nothing can modify: `void`, `_Bool`, a tag, a typedef name.
    Whole(Type),
    /// `__auto_type`
    Inferred,
}

/// The specifiers read so far.
#[derive(Default)]
pub struct SpecifierList {
    pub attributes: Attributes,
    pub said: Said,
    base: Option<Base>,
    /// `signed` or `unsigned`.
    sign: Option<Keyword>,
    shorts: usize,
    longs: usize,
    is_complex: bool,
    qualifiers: Qualifiers,
    lengths: Option<ExprId>,
}

/// The specifiers that concern what is declared and not its type, each with its place.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Said {
    pub storage: Option<(StorageClass, Span)>,
    pub thread_local: Option<Span>,
    pub constexpr: Option<Span>,
    pub inline: Option<Span>,
    pub noreturn: Option<Span>,
    pub alignas: Option<Span>,
    pub friend: Option<Span>,
    pub is_virtual: Option<Span>,
    pub explicit: Option<Span>,
    /// `thread_local` is spelled `__thread`.
    pub is_gnu_thread: bool,
    /// In C++: the type is written with `class` or `enum` and a head, and not by some name for it.
    pub has_tag: bool,
}

impl Said {
    pub fn is(&self, class: StorageClass) -> bool {
        self.storage.is_some_and(|(said, _)| said == class)
    }
}

/// What all the declarators of a declaration share.
#[derive(Clone, Copy)]
pub struct Specifiers {
    pub ty: Type,
    pub(crate) source: TypeSource,
    pub said: Said,
    pub attributes: Attributes,
    /// From `typeof`, until a declarator takes them to be evaluated.
    pub(crate) lengths: Option<ExprId>,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TypeSource {
    Written,
    /// None is written, which once meant `int`.
    Implicit,
    /// The initializer's: `__auto_type`, or `auto` in C23.
    Inferred,
}

impl SpecifierList {
    /// Once there is a type, an identifier is the declarator's, even if it is a typedef name.
    pub fn has_type(&self) -> bool {
        self.base.is_some() || self.sign.is_some() || self.shorts + self.longs > 0 || self.is_complex
    }

    /// C17 6.7.2p2: the real type that the words make together.
    fn real_type(&self) -> Option<Type> {
        use IntegerKind::*;
        let only_complex = self.is_complex && self.sign.is_none() && self.shorts + self.longs == 0;
        let base = self.base.unwrap_or(if only_complex { Base::Float(FloatKind::Double) } else { Base::Int });
        let signed = match (base, self.shorts, self.longs, self.sign) {
            (Base::Whole(ty), 0, 0, None) => return (!self.is_complex).then_some(ty),
            (Base::Inferred, 0, 0, None) => Int,
            (Base::Float(kind), 0, 0, None) => return Some(Type::float(kind)),
            (Base::Float(FloatKind::Double), 0, 1, None) => return Some(Type::float(FloatKind::LongDouble)),
            (Base::Char, 0, 0, None) => Char,
            (Base::Char, 0, 0, _) => SignedChar,
            (Base::Int, 1, 0, _) => Short,
            (Base::Int, 0, longs @ 0..=2, _) => [Int, Long, LongLong][longs],
            (Base::Int128, 0, 0, _) => Int128,
            _ => return None,
        };
        Some(Type::integer(if self.sign == Some(Keyword::Unsigned) { signed.unsigned() } else { signed }))
    }
}

impl Specifiers {
    /// Whether the type comes from the initializer.
    pub fn is_inferred(&self) -> bool {
        self.source == TypeSource::Inferred
    }

    /// Whether no type is written, as for a constructor.
    pub fn lacks_type(&self) -> bool {
        self.source == TypeSource::Implicit
    }

    pub(crate) fn storage(&self) -> Option<StorageClass> {
        self.said.storage.map(|(class, _)| class)
    }
}

impl Checker<'_> {
    /// Takes a specifier that is one keyword. Returns false for any other keyword.
    pub fn keyword_specifier(&mut self, list: &mut SpecifierList, keyword: Keyword, span: Span) -> bool {
        if let Some(qualifier) = Self::qualifier(keyword) {
            if list.qualifiers.contains(qualifier) && self.is_cxx() {
                self.report(kinds::BAD_SPECIFIER.at(span, format!("`{}` is repeated", keyword.spelling())));
            }
            list.qualifiers |= qualifier;
        } else if let Some(base) = self.base_type(keyword, span) {
            self.add_base(list, base, span);
        } else if let Some(class) = storage_class(keyword) {
            if class == StorageClass::Register && self.has(Standard::Cxx17) {
                self.report(kinds::REGISTER.at(span, "C++17 has no `register`").fix(span, ""));
            }
            self.add_storage_class(&mut list.said, class, span);
        } else {
            match keyword {
                Keyword::Short => list.shorts += 1,
                Keyword::Long => list.longs += 1,
                Keyword::Inline => list.said.inline = Some(span),
                Keyword::Noreturn => list.said.noreturn = Some(span),
                _ => return self.once_only_specifier(list, keyword, span),
            }
        }
        true
    }

    fn once_only_specifier(&mut self, list: &mut SpecifierList, keyword: Keyword, span: Span) -> bool {
        let is_repeated = match keyword {
            Keyword::Signed | Keyword::Unsigned => list.sign.replace(keyword).is_some(),
            Keyword::Complex => std::mem::replace(&mut list.is_complex, true),
            Keyword::ThreadLocal => list.said.thread_local.replace(span).is_some(),
            Keyword::Friend => list.said.friend.replace(span).is_some(),
            Keyword::Virtual => list.said.is_virtual.replace(span).is_some(),
            Keyword::Explicit => list.said.explicit.replace(span).is_some(),
            Keyword::Constexpr => list.said.constexpr.replace(span).is_some(),
            _ => return false,
        };
        if is_repeated {
            let message = format!("`{}` repeats or contradicts an earlier specifier", keyword.spelling());
            self.report(kinds::BAD_SPECIFIER.at(span, message));
        }
        true
    }

    pub fn qualifier(keyword: Keyword) -> Option<Qualifiers> {
        Some(match keyword {
            Keyword::Const => Qualifiers::CONST,
            Keyword::Volatile => Qualifiers::VOLATILE,
            Keyword::Restrict => Qualifiers::RESTRICT,
            Keyword::Atomic => Qualifiers::ATOMIC,
            _ => return None,
        })
    }

    fn base_type(&mut self, keyword: Keyword, span: Span) -> Option<Base> {
        Some(match keyword {
            Keyword::Void => Base::Whole(Type::VOID),
            Keyword::Bool => Base::Whole(Type::BOOL),
            Keyword::Char => Base::Char,
            Keyword::Int => Base::Int,
            Keyword::Int128 => {
                self.extension(span, "`__int128`");
                Base::Int128
            }
            Keyword::Float => Base::Float(FloatKind::Float),
            Keyword::Double => Base::Float(FloatKind::Double),
            Keyword::Float32 => Base::Float(FloatKind::Float32),
            Keyword::Float32x => Base::Float(FloatKind::Float32x),
            Keyword::Float64 => Base::Float(FloatKind::Float64),
            Keyword::Float64x => Base::Float(FloatKind::Float64x),
            Keyword::Float128 => Base::Float(FloatKind::Float128),
            Keyword::AutoType => Base::Inferred,
            Keyword::Wchar => Base::Whole(Type::integer(IntegerKind::Wchar)),
            Keyword::Char16 => Base::Whole(Type::integer(IntegerKind::Char16)),
            Keyword::Char32 => Base::Whole(Type::integer(IntegerKind::Char32)),
            Keyword::Auto if self.has(Standard::Cxx11) => Base::Whole(Type::AUTO),
            _ => return None,
        })
    }

    /// Takes a specifier that is a whole type: a typedef name, a tag, `typeof`.
    pub fn type_specifier(&mut self, list: &mut SpecifierList, specifier: TypeName) {
        if self.is_cxx() {
            self.require_lengths(specifier.ty, specifier.span);
        }
        list.lengths = specifier.lengths;
        self.add_base(list, Base::Whole(specifier.ty), specifier.span);
    }

    fn add_base(&mut self, list: &mut SpecifierList, base: Base, span: Span) {
        if list.base.replace(base).is_some_and(|earlier| earlier != Base::Whole(Type::ERROR)) {
            self.report(kinds::BAD_SPECIFIER.at(span, "this declaration already has a type"));
        }
    }

    fn add_storage_class(&mut self, said: &mut Said, class: StorageClass, span: Span) {
        match said.storage {
            None => said.storage = Some((class, span)),
            Some((_, first)) => {
                let twice = kinds::BAD_SPECIFIER.at(span, "a declaration can have only one storage class");
                self.report(twice.note(first, "the first is here"));
            }
        }
    }

    /// The type that one keyword names by itself, as in `unsigned(x)`.
    pub fn keyword_type(&mut self, keyword: Keyword, span: Span) -> Type {
        let mut list = SpecifierList::default();
        self.keyword_specifier(&mut list, keyword, span);
        self.finish_specifiers(list, span).ty
    }

    /// C23's `auto`, where it stands for the type.
    pub fn infer_type(&mut self, list: &mut SpecifierList, span: Span) {
        self.add_base(list, Base::Inferred, span);
    }

    /// `_Alignas(alignment)`, where zero asks for nothing.
    pub fn alignas(&mut self, list: &mut SpecifierList, alignment: ExprId, span: Span) {
        list.said.alignas = Some(span);
        self.align_to(&mut list.attributes, alignment);
    }

    pub fn finish_specifiers(&mut self, list: SpecifierList, span: Span) -> Specifiers {
        let real = list.real_type().unwrap_or_else(|| match list.base {
            Some(Base::Whole(Type::ERROR)) => Type::ERROR,
            _ => self.fail_type(kinds::BAD_SPECIFIER.at(span, "these words do not make a type together")),
        });
        if list.longs == 2 {
            self.since(Standard::C99, span, "`long long`");
        }
        if list.is_complex && (list.base.is_none() || self.tree.is_integer(real)) {
            self.extension(span, "`_Complex` without a floating type");
        }
        let ty = if list.is_complex && real != Type::ERROR { self.tree.types.complex(real) } else { real };
        let source = match list.base {
            Some(Base::Inferred) => TypeSource::Inferred,
            _ if list.has_type() => TypeSource::Written,
            _ => TypeSource::Implicit,
        };
        let ty = self.qualified(ty, list.qualifiers, span);
        Specifiers { ty, source, said: list.said, attributes: list.attributes, lengths: list.lengths, span }
    }

    /// C17 6.7.3p2, p3, p10
    pub fn qualified(&mut self, ty: Type, qualifiers: Qualifiers, span: Span) -> Type {
        if qualifiers.is_empty() || self.tree.is_error(ty) {
            return ty;
        }
        let is_function = |ty| self.tree.signature(ty).is_some();
        if qualifiers.contains(Qualifiers::ATOMIC) && (self.tree.is_array(ty) || is_function(ty)) {
            return self.fail_type(kinds::BAD_SPECIFIER.at(span, "an array or a function cannot be `_Atomic`"));
        }
        if self.is_cxx() {
            return self.tree.types.qualify(ty, qualifiers);
        }
        if qualifiers.contains(Qualifiers::RESTRICT)
            && self.tree.pointee(self.tree.innermost_element(ty)).is_none_or(is_function)
        {
            return self.fail_type(kinds::BAD_SPECIFIER.at(span, "only a pointer to an object can be `restrict`"));
        }
        if is_function(ty) {
            self.extension(span, "a function type to be qualified");
            return ty;
        }
        self.tree.types.qualify(ty, qualifiers)
    }

    /// C17 6.7.5p2: of all type names, only a compound literal's declares an object that could be aligned.
    pub fn forbid_alignas(&mut self, specifiers: &Specifiers) {
        self.forbid(&[specifiers.said.alignas], "this type name");
    }

    /// Reports each specifier that `what` cannot have.
    pub fn forbid(&mut self, specifiers: &[Option<Span>], what: &str) {
        for &span in specifiers.iter().flatten() {
            self.report(kinds::BAD_SPECIFIER.at(span, format!("{what} cannot have this specifier")));
        }
    }
}

fn storage_class(keyword: Keyword) -> Option<StorageClass> {
    Some(match keyword {
        Keyword::Typedef => StorageClass::Typedef,
        Keyword::Extern => StorageClass::Extern,
        Keyword::Static => StorageClass::Static,
        Keyword::Auto => StorageClass::Auto,
        Keyword::Register => StorageClass::Register,
        Keyword::Mutable => StorageClass::Mutable,
        _ => return None,
    })
}
