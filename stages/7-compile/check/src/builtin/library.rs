//! `__builtin_memcpy` and its like, which are the C library's functions under names that need no header.

use rcc_dialect::{LibraryFunction, LibraryType};
use rcc_tree::{
    ExprId, ExprKind, Global, GlobalKind, IntegerKind, IntegerSource, Linkage, Prototype, Qualifiers, Suffix, Throws,
    Type,
};

use super::Call;
use crate::{Checker, Identifier};

impl Checker<'_> {
    pub(crate) fn library_type(&mut self, function: LibraryFunction) -> Type {
        let real = Type::float(function.real);
        let result = self.library_part(function.result, real).unwrap_or(Type::VOID);
        let parameters: Vec<Type> = function.parameters.iter().map_while(|&it| self.library_part(it, real)).collect();
        let is_variadic = parameters.len() < function.parameters.len();
        let prototype = if is_variadic { Prototype::Variadic } else { Prototype::Fixed };
        let throws = if self.is_cxx() { Throws::Never } else { Throws::Perhaps };
        self.tree.types.suffixed_function(result, &parameters, prototype, Suffix { throws, ..Suffix::default() })
    }

    /// `None` for `...`.
    fn library_part(&mut self, part: LibraryType, real: Type) -> Option<Type> {
        let types = &mut self.tree.types;
        let pointee = match part {
            LibraryType::More => return None,
            LibraryType::Void => return Some(Type::VOID),
            LibraryType::Int => return Some(Type::INT),
            LibraryType::Long => return Some(Type::LONG),
            LibraryType::LongLong => return Some(Type::integer(IntegerKind::LongLong)),
            LibraryType::LongDouble => return Some(Type::float(rcc_tree::FloatKind::LongDouble)),
            LibraryType::Size => return Some(Type::SIZE),
            LibraryType::Real => return Some(real),
            LibraryType::Complex => return Some(types.complex(real)),
            LibraryType::Memory => Type::VOID,
            LibraryType::ConstMemory => types.qualify(Type::VOID, Qualifiers::CONST),
            LibraryType::Text => Type::CHAR,
            LibraryType::ConstText => types.qualify(Type::CHAR, Qualifiers::CONST),
            LibraryType::IntPointer => Type::INT,
            LibraryType::RealPointer => real,
        };
        Some(types.pointer(pointee))
    }

    /// The function that `builtin` names.
    pub(crate) fn library_builtin(&mut self, builtin: Identifier, function: LibraryFunction) -> ExprId {
        let global = self.file.library.get(&builtin.name).copied().unwrap_or_else(|| {
            let ty = self.library_type(function);
            let symbol = match self.text(builtin.name).trim_start_matches("__builtin_") {
                // These three are libgcc's.
                "powif" => "__powisf2",
                "powi" => "__powidf2",
                "powil" => "__powixf2",
                name => name,
            }
            .to_owned();
            let global =
                Global::new(Some(builtin.name), ty, rcc_source::Span::NONE, GlobalKind::Function, Linkage::External);
            self.tree.globals.push(Global { label: Some(self.unit.names.intern(&symbol)), ..global })
        });
        self.file.library.insert(builtin.name, global);
        self.lvalue(ExprKind::Global(global), self.tree[global].ty, builtin.span)
    }

    /// The length of a literal is a constant, which headers use in initializers.
    pub(super) fn string_length(&mut self, call: Call) -> Option<ExprId> {
        if let &[string] = call.arguments
            && let ExprKind::String(bytes) = self.tree[string].kind
            && let Some(length) = self.tree[bytes].iter().position(|&byte| byte == 0)
        {
            return Some(self.rvalue(ExprKind::Integer(length as u64, IntegerSource::Builtin), Type::SIZE, call.span));
        }
        Some(self.library_call(LibraryFunction::find("strlen")?, call))
    }

    pub(super) fn library_call(&mut self, function: LibraryFunction, call: Call) -> ExprId {
        let callee = self.library_builtin(call.name, function);
        self.function_call(callee, call.arguments, call.span)
    }
}
