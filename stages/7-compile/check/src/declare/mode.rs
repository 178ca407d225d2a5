//! The `mode` attribute, which changes the width of a type.

use rcc_dialect::without_underscores;
use rcc_tree::{FloatKind, IntegerKind, Type, TypeKind};

use crate::{Checker, Identifier, kinds};

/// GCC's machine modes, which name a type by its width.
const MODES: &[(&str, Type)] = &[
    ("QI", Type::integer(IntegerKind::SignedChar)),
    ("byte", Type::integer(IntegerKind::SignedChar)),
    ("HI", Type::integer(IntegerKind::Short)),
    ("SI", Type::INT),
    ("DI", Type::LONG),
    ("word", Type::LONG),
    ("pointer", Type::LONG),
    ("unwind_word", Type::LONG),
    ("TI", Type::integer(IntegerKind::Int128)),
    ("SF", Type::float(FloatKind::Float)),
    ("SC", Type::float(FloatKind::Float)),
    ("DF", Type::DOUBLE),
    ("DC", Type::DOUBLE),
    ("XF", Type::float(FloatKind::LongDouble)),
    ("XC", Type::float(FloatKind::LongDouble)),
    ("TF", Type::float(FloatKind::Float128)),
    ("TC", Type::float(FloatKind::Float128)),
];

impl Checker<'_> {
    /// The type like `ty` that has the width of `mode`.
    pub(crate) fn with_mode(&mut self, ty: Type, mode: Identifier) -> Type {
        let name = without_underscores(self.text(mode.name));
        let Some(&(_, sized)) = MODES.iter().find(|(known, _)| *known == name) else {
            self.refuse(mode.span, &format!("the machine mode `{name}`"));
            return Type::ERROR;
        };
        let result = match (self.tree.kind(ty), self.tree.kind(sized)) {
            (TypeKind::Integer(_) | TypeKind::Enum(_), TypeKind::Integer(kind)) => {
                let is_signed = self.tree.scalar(ty).is_some_and(|scalar| scalar.is_signed());
                Type::integer(if is_signed { kind } else { kind.unsigned() })
            }
            (TypeKind::Float(_), TypeKind::Float(_)) if name.ends_with('F') => sized,
            (TypeKind::Complex(_), TypeKind::Float(_)) if name.ends_with('C') => self.tree.types.complex(sized),
            (TypeKind::Pointer(_), TypeKind::Integer(IntegerKind::Long)) | (TypeKind::Error, _) => ty,
            _ => {
                let message = format!("the mode `{name}` does not suit {}", self.quoted(ty));
                self.fail_type(kinds::BAD_ATTRIBUTE.at(mode.span, message))
            }
        };
        self.tree.types.qualify(result, ty.qualifiers())
    }
}
