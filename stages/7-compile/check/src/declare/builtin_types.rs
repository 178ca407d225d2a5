//! The types that exist before the first token.

use rcc_source::Span;
use rcc_tree::{
    Access, ArrayLength, Entity, FloatKind, IntegerKind, MemberRequest, Owner, Packing, RecordKind, Type, Typedef,
};

use super::record::Members;
use crate::{Attributes, Checker, Identifier, TagKind, TagUse};

impl Checker<'_> {
    pub(crate) fn declare_builtin_types(&mut self) {
        let va_list = self.va_list_type();
        for (name, ty) in [
            ("__builtin_va_list", va_list),
            ("__int128_t", Type::integer(IntegerKind::Int128)),
            ("__uint128_t", Type::integer(IntegerKind::UnsignedInt128)),
            ("__float80", Type::float(FloatKind::LongDouble)),
            ("__float128", Type::float(FloatKind::Float128)),
        ] {
            let name = self.builtin_name(name);
            let typedef = self.tree.typedefs.push(Typedef {
                name: name.name,
                ty,
                span: Span::NONE,
                align: None,
                owner: Owner::GLOBAL,
            });
            let written = self.tree.types.named(ty, typedef);
            if self.is_cxx() {
                self.add_member(Owner::GLOBAL, name.name, Entity::Typedef(typedef), Access::Public);
            } else {
                self.bind(name, Entity::Typedef(typedef), written);
            }
        }
        self.tree.items.clear();
    }

    fn builtin_name(&mut self, name: &str) -> Identifier {
        Identifier { name: self.unit.names.intern(name), span: Span::NONE }
    }

    /// System V ABI, figure 3.34
    fn va_list_type(&mut self) -> Type {
        let tag = self.builtin_name("__va_list_tag");
        let record = self.tag(TagKind::Record(RecordKind::Struct), None, TagUse::Definition, Span::NONE);
        self.file.va_list = self.tree.record_of(record);
        if let Some(it) = self.file.va_list {
            self.tree.records[it].tag = Some(tag.name);
        }
        let pointer = self.tree.types.pointer(Type::VOID);
        let members = [
            ("gp_offset", Type::UNSIGNED),
            ("fp_offset", Type::UNSIGNED),
            ("overflow_arg_area", pointer),
            ("reg_save_area", pointer),
        ];
        let members = members.map(|(name, ty)| {
            let name = Some(self.unit.names.intern(name));
            MemberRequest {
                name,
                ty,
                span: Span::NONE,
                width: None,
                align: None,
                packing: Packing::Natural,
                may_overlap: false,
            }
        });
        self.complete_record(record, Members(members.into()), &Attributes::default(), Span::NONE);
        if let Some(class) = self.file.va_list.filter(|_| self.is_cxx()) {
            self.settle_made_class(class);
        }
        self.tree.types.array(record, ArrayLength::Fixed(1))
    }
}
