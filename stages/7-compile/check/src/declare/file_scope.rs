//! What lasts for the whole unit, and what can be settled only at its end.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use rcc_source::{Name, Span, Table};
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use super::record::Members;
use crate::lookup::Meaning;
use crate::{Attributes, Checker, Identifier, TagKind, TagUse, kinds};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct FileScope {
    /// For each name in a record, the member that has it or, being anonymous, holds it.
    pub members: HashMap<(RecordId, Name), FieldId, FixedState>,
    /// The tags whose closing braces are still to come.
    pub being_defined: Vec<Type>,
    /// The functions behind `__builtin_memcpy` and its like, by those names.
    pub library: HashMap<Name, GlobalId, FixedState>,
    /// The structure in `va_list`.
    pub va_list: Option<RecordId>,
    /// Where a `static` function was first used without a definition.
    pub first_early_use: Table<GlobalId, Option<Span>>,
    /// Where a function first names or defines something `static`, which an inline definition may not (C17 6.7.4p3).
    pub first_static_in_body: Table<GlobalId, Option<Span>>,
    pub reported_unknown: Table<Name, bool>,
    pub aliases: Vec<(GlobalId, Identifier)>,
    pub weak_references: Vec<GlobalId>,
    /// From `#pragma weak`: a name, and perhaps what it is an alias of.
    pub weak_names: Vec<(Identifier, Option<Identifier>)>,
    /// From `#pragma pack`.
    pub packing: Option<Align>,
    pub pushed_packings: Vec<(Option<Name>, Option<Align>)>,
    /// From `#pragma GCC visibility`.
    pub visibilities: Vec<Visibility>,
}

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
            let typedef = self.tree.typedefs.push(Typedef { name: name.name, ty, span: Span::NONE, align: None });
            let written = self.tree.types.named(ty, typedef);
            self.bind(name, Meaning::Typedef(typedef), written);
        }
        self.tree.items.clear();
    }

    fn builtin_name(&mut self, name: &str) -> Identifier {
        Identifier { name: self.unit.names.intern(name), span: Span::NONE }
    }

    /// System V ABI, figure 3.34
    fn va_list_type(&mut self) -> Type {
        let tag = self.builtin_name("__va_list_tag");
        let record = self.tag(TagKind::Record(RecordKind::Struct), Some(tag), TagUse::Definition, Span::NONE);
        let pointer = self.tree.types.pointer(Type::VOID);
        let members = [
            ("gp_offset", Type::UNSIGNED),
            ("fp_offset", Type::UNSIGNED),
            ("overflow_arg_area", pointer),
            ("reg_save_area", pointer),
        ];
        let members = members.map(|(name, ty)| {
            let name = Some(self.unit.names.intern(name));
            MemberRequest { name, ty, span: Span::NONE, width: None, align: None, packing: Packing::Natural }
        });
        self.complete_record(record, Members(members.into()), &Attributes::default(), Span::NONE);
        self.file.va_list = self.tree.record_of(record);
        self.tree.types.array(record, ArrayLength::Fixed(1))
    }

    pub(crate) fn end_of_unit(&mut self) {
        self.apply_weak_pragmas();
        for (alias, target) in std::mem::take(&mut self.file.aliases) {
            self.resolve_alias(alias, target);
        }
        for global in self.tree.globals.ids() {
            match self.tree[global].definition {
                Definition::None => self.check_undefined(global),
                Definition::Zero => self.complete_tentative(global),
                _ => {}
            }
            if self.tree[global].is_defined() {
                self.tree.globals[global].emission = self.emission(global);
            }
        }
    }

    fn apply_weak_pragmas(&mut self) {
        for (name, target) in std::mem::take(&mut self.file.weak_names) {
            let like_target = target.and_then(|target| self.scopes.linked(target.name)).map(|target| self.tree[target]);
            let new = || {
                like_target.map(|it| {
                    self.tree.globals.push(Global::new(Some(name.name), it.ty, name.span, it.kind, Linkage::External))
                })
            };
            if let Some(global) = self.scopes.linked(name.name).or_else(new) {
                self.tree.globals[global].traits |= Traits::WEAK;
                self.file.aliases.extend(target.map(|target| (global, target)));
            }
        }
    }

    /// An alias names its target by its symbol. One that leads to another alias is pointed at the definition.
    fn resolve_alias(&mut self, alias: GlobalId, target: Identifier) {
        let by_label = || {
            self.tree.globals.iter().find(|(_, it)| it.label == Some(target.name) && it.is_defined()).map(|(id, _)| id)
        };
        let found = self.scopes.linked(target.name).or_else(by_label).filter(|&found| found != alias);
        self.tree.globals[alias].definition = match found.map(|found| (found, self.tree[found].definition)) {
            Some((_, Definition::Alias(original))) => Definition::Alias(original),
            Some((found, Definition::Zero | Definition::Object { .. } | Definition::Function(_))) => {
                Definition::Alias(found)
            }
            _ => {
                let message = format!("an alias needs `{}` to be defined in this file", self.text(target.name));
                return self.report(kinds::BAD_ATTRIBUTE.at(target.span, message));
            }
        };
    }

    /// C17 6.7.4p7, 6.9p3
    fn check_undefined(&mut self, global: GlobalId) {
        let Global { traits, linkage, span, .. } = self.tree[global];
        if linkage == Linkage::External && traits.contains(Traits::INLINE) && !self.has_gnu_inline_rules(traits) {
            self.report(kinds::NEVER_DEFINED.at(span, "this function is `inline`, but this file never defines it"));
        }
        if let (Some(&Some(used)), Some(name)) = (self.file.first_early_use.get(global), self.tree[global].name)
            && !self.unit.diagnostics.has_errors()
        {
            let message = format!("`{}` is `static` and is used, but this file never defines it", self.text(name));
            self.report(kinds::NEVER_DEFINED.at(self.tree[global].span, message).note(used, "used here"));
        }
    }

    /// C17 6.9.2p2, p5
    fn complete_tentative(&mut self, global: GlobalId) {
        let Global { name: Some(name), ty, span, .. } = self.tree[global] else { return };
        if let TypeKind::Array(element, ArrayLength::Unknown) = self.tree.kind(ty) {
            let message = format!("`{}` is never given a length, so it has one element", self.text(name));
            self.report(kinds::ASSUMED_LENGTH.at(span, message));
            self.tree.globals[global].ty = self.tree.types.array(element, ArrayLength::Fixed(1));
        } else if !self.tree.is_complete(ty) {
            self.require_complete(ty, span, &format!("`{}`", self.text(name)));
        }
    }

    /// As with GCC when it does not optimize, even an unused `static` definition is kept, unless it is `inline` or the
    /// system's. rcc never inlines, so a function that must be inlined gets a private copy.
    fn emission(&mut self, id: GlobalId) -> Emission {
        let Global { name, traits, linkage, span, constructor, destructor, .. } = self.tree[id];
        let is_inline = traits.contains(Traits::INLINE);
        let is_only_inline = linkage == Linkage::External && is_inline && !traits.contains(Traits::NOT_ONLY_INLINE);
        let forwards_arguments = traits.contains(Traits::FORWARDS_ARGUMENTS);
        if forwards_arguments && !(is_only_inline && self.unit.sources.is_system(span.start)) {
            self.refuse(span, "`__builtin_va_arg_pack` outside the system's inline wrappers");
        }
        if let Some(&Some(use_of_static)) = self.file.first_static_in_body.get(id).filter(|_| is_only_inline) {
            let message =
                "an inline definition stands for one in another file, so it cannot use what is `static` in this one";
            self.report(kinds::STATIC_IN_INLINE.at(use_of_static, message).help("make the function `static inline`"));
        }
        let is_wanted = traits.contains(Traits::USED) || constructor.or(destructor).is_some();
        match linkage {
            _ if is_only_inline && traits.contains(Traits::ALWAYS_INLINE) && !forwards_arguments => Emission::IfUsed,
            _ if is_only_inline => Emission::Never,
            Linkage::External => Emission::Always,
            _ if is_wanted => Emission::Always,
            Linkage::Internal if name.is_some() && !is_inline && !self.unit.sources.is_system(span.start) => {
                Emission::Always
            }
            _ => Emission::IfUsed,
        }
    }
}
