//! Structures, unions and classes (5.7), with their bases, members and template arguments.

use gimli::constants as dw;
use gimli::leb128::write::Leb128;
use gimli::write::{AttributeValue, Expression};
use rcc_source::Span;
use rcc_tree::*;

use crate::entry::{Describer, Entry, text};

const WORD: i64 = 8;

impl Describer<'_> {
    /// Only the head. The members come in [`Describer::complete_classes`].
    pub fn class(&mut self, id: RecordId) -> Entry {
        let (tree, record) = (self.tree, &self.tree[id]);
        let tag = match record.kind {
            RecordKind::Union => dw::DW_TAG_union_type,
            RecordKind::Struct if tree.class_is(id, ClassFlags::HAS_CLASS_KEY) => dw::DW_TAG_class_type,
            RecordKind::Struct => dw::DW_TAG_structure_type,
        };
        let (parent, verdict) = (self.entry_of_owner(record.owner), self.homes.verdict(id));
        let entry = self.add_declared(parent, tag, None, if verdict.describes() { record.span } else { Span::NONE });
        if record.tag.is_some() {
            self.set(entry, dw::DW_AT_name, text(tree.exact_name(Entity::Record(id), &self.subject.unit.names)));
        }
        self.set_flag(entry, dw::DW_AT_declaration, !verdict.describes());
        self.unfinished.extend(verdict.describes().then_some((id, entry)));
        self.verdicts.push((id, verdict));
        entry
    }

    pub fn complete_classes(&mut self) {
        for class in self.homes.residents() {
            self.type_entry(self.tree[class].ty);
        }
        while let Some((class, entry)) = self.unfinished.pop() {
            self.members(class, entry);
        }
    }

    fn members(&mut self, class: RecordId, entry: Entry) {
        let (tree, record) = (self.tree, &self.tree[class]);
        self.set_number(entry, dw::DW_AT_byte_size, tree.size(record.ty));
        if self.is_cxx() {
            let by_address = tree.class_is(class, ClassFlags::PASSED_BY_ADDRESS);
            let convention = if by_address { dw::DW_CC_pass_by_reference } else { dw::DW_CC_pass_by_value };
            self.set(entry, dw::DW_AT_calling_convention, AttributeValue::CallingConvention(convention));
        }
        tree.base_classes(class).for_each(|(base, id)| self.base(entry, class, base, id));
        if tree.is_dynamic(class) {
            self.vtable_pointer(entry, class);
        }
        tree[record.fields]
            .iter()
            .map(|&id| &tree[id])
            .filter(|it| !it.is_padding())
            .for_each(|it| self.field(entry, it));
        for id in self.homes.members_worth_naming(class) {
            _ = if tree[id].kind == GlobalKind::Function { self.member_function(id) } else { self.static_member(id) };
        }
        // A pretty-printer asks a container for its `value_type`.
        self.homes.typedefs.remove(&class).into_iter().flatten().for_each(|id| _ = self.typedef(id));
        self.template_arguments(entry, record.identity);
    }

    /// 5.7.3
    fn base(&mut self, parent: Entry, class: RecordId, base: Base, id: RecordId) {
        let entry = self.add(parent, dw::DW_TAG_inheritance);
        self.set_type(entry, self.tree[id].ty);
        self.set_access(entry, base.access);
        if !base.is_virtual {
            let offset = self.tree.offset_of_base(class, BaseClass::fixed(id));
            return self.set_number(entry, dw::DW_AT_data_member_location, offset);
        }
        // With the object's address on the stack: add the distance that its vtable holds.
        let mut location = Expression::new();
        [dw::DW_OP_dup, dw::DW_OP_deref].into_iter().for_each(|operation| location.op(operation));
        location.op_constu(self.tables.place_of_base_offset(class, id).unsigned_abs());
        [dw::DW_OP_minus, dw::DW_OP_deref, dw::DW_OP_plus].into_iter().for_each(|operation| location.op(operation));
        self.set(entry, dw::DW_AT_data_member_location, AttributeValue::Exprloc(location));
        self.set(entry, dw::DW_AT_virtuality, AttributeValue::Virtuality(dw::DW_VIRTUALITY_virtual));
    }

    /// It is a member of the last in the chain of primary bases, under the name that debuggers look for.
    fn vtable_pointer(&mut self, parent: Entry, class: RecordId) {
        let tree = self.tree;
        let primaries = std::iter::successors(Some(class), |&it| Some(tree[it].class.layout.primary?.class));
        let holder = primaries.last().unwrap_or(class);
        let holder_entry = self.entry_of_owner(Owner::Class(holder));
        self.refer(parent, dw::DW_AT_containing_type, holder_entry);
        if holder == class {
            let (entry, pointer) =
                (self.add(parent, dw::DW_TAG_member), self.add(self.root(), dw::DW_TAG_pointer_type));
            let tag = tree[class].tag.map_or("", |tag| &self.subject.unit.names[tag]);
            self.set(entry, dw::DW_AT_name, text(format!("_vptr.{tag}")));
            self.refer(entry, dw::DW_AT_type, pointer);
            self.set_number(entry, dw::DW_AT_data_member_location, 0u64);
            self.set_flag(entry, dw::DW_AT_artificial, true);
            self.set_access(entry, Access::Public);
        }
    }

    /// 5.7.6
    fn field(&mut self, parent: Entry, field: &Field) {
        let entry = self.add_declared(parent, dw::DW_TAG_member, field.name, Span::NONE);
        self.set_type(entry, field.ty);
        self.set_access(entry, field.access);
        match field.bits {
            Some(Bits { shift, width }) => {
                self.set_number(entry, dw::DW_AT_data_bit_offset, 8 * field.offset + u64::from(shift));
                self.set_number(entry, dw::DW_AT_bit_size, width);
            }
            None => self.set_number(entry, dw::DW_AT_data_member_location, field.offset),
        }
    }

    pub fn static_member(&mut self, id: GlobalId) -> Entry {
        self.declaration(id, Self::variable_head)
    }

    /// 5.7.8
    pub fn member_function(&mut self, id: GlobalId) -> Entry {
        self.declaration(id, |this, class, id| {
            let (tree, entry) = (this.tree, this.function_head(class, id));
            if tree[id].function.is(FunctionFlags::VIRTUAL) {
                // GDB knows the index only in this form, which gimli would shorten.
                let mut slot = vec![dw::DW_OP_constu.0];
                slot.extend(Leb128::unsigned((this.tables.slot_of(id.into()) / WORD) as u64).bytes());
                this.set(entry, dw::DW_AT_virtuality, AttributeValue::Virtuality(dw::DW_VIRTUALITY_virtual));
                this.set(entry, dw::DW_AT_vtable_elem_location, AttributeValue::Exprloc(Expression::raw(slot)));
                this.refer(entry, dw::DW_AT_containing_type, class);
            }
            this.this_parameter(entry, id);
            this.parameter_types(entry, tree.signature(tree[id].ty).expect("a function has a function type"));
            entry
        })
    }

    /// A member is declared once in its class, and each definition refers to that (2.13.2).
    fn declaration(&mut self, id: GlobalId, add: impl FnOnce(&mut Self, Entry, GlobalId) -> Entry) -> Entry {
        if let Some(&known) = self.declarations.get(&id) {
            return known;
        }
        let class = self.entry_of_owner(self.tree[id].owner);
        let entry = add(self, class, id);
        self.set_access(entry, self.tree[id].access);
        self.set_flag(entry, dw::DW_AT_external, true);
        self.set_flag(entry, dw::DW_AT_declaration, true);
        self.declarations.insert(id, entry);
        entry
    }

    pub fn this_parameter(&mut self, parent: Entry, function: GlobalId) -> Option<Entry> {
        let (tree, global) = (self.tree, &self.tree[function]);
        let class = global.owner.class().filter(|_| global.function.is(FunctionFlags::TAKES_THIS))?;
        Some(self.object_parameter(parent, tree[class].ty, tree.signature(global.ty)?))
    }

    /// 2.23. A pretty-printer finds the type of a container's elements here.
    pub fn template_arguments(&mut self, parent: Entry, identity: Identity) {
        let (tree, Some(Specialization { template, arguments })) = (self.tree, identity.specialization) else { return };
        for (&parameter, &argument) in tree[tree[template].parameters].iter().zip(&tree[arguments]) {
            let elements = if let Argument::Pack(pack) = argument { &tree[pack] } else { &[argument][..] };
            for &element in elements {
                let (tag, ty) = match element {
                    Argument::Type(ty) => (dw::DW_TAG_template_type_parameter, ty),
                    Argument::Value(ty, _) => (dw::DW_TAG_template_value_parameter, ty),
                    _ => continue,
                };
                let entry = self.add_declared(parent, tag, tree[parameter].name, Span::NONE);
                self.set_type(entry, ty);
                if let Argument::Value(_, ArgumentValue::Integer(value)) = element {
                    self.set_constant(entry, value);
                }
            }
        }
    }
}
