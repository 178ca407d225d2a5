//! The tree of *entries* (2.1), each a tag with attributes, and the ways of adding to it that all kinds share.

use gimli::write::{AttributeValue, DwarfUnit, Expression, UnitEntryId};
use gimli::{DwAt, DwTag, Encoding, Format, constants as dw};
use hashbrown::HashMap;
use rcc_source::{Name, Span};
use rcc_tree::{Access, Alias, Entity, GlobalId, LocalId, NamespaceId, Owner, RecordId, Tree, Type, TypedefId};

use crate::homing::{Homes, Verdict};
use crate::lines::Files;
use crate::{Options, Subject};

pub type Entry = UnitEntryId;

pub struct Describer<'a> {
    pub tree: &'a Tree,
    pub subject: Subject<'a>,
    pub dwarf: DwarfUnit,
    pub files: Files<'a>,
    pub homes: Homes<'a>,
    pub tables: rcc_tree::VirtualTables<'a>,
    pub types: HashMap<Type, Entry>,
    pub typedefs: HashMap<TypedefId, Entry>,
    /// The type of `this`, by what it points to.
    pub object_pointers: HashMap<Type, Entry>,
    /// Of members, inside their classes.
    pub declarations: HashMap<GlobalId, Entry>,
    /// The classes whose members are yet to be added. A class may lead to itself, or along a chain of any length.
    pub unfinished: Vec<(RecordId, Entry)>,
    pub verdicts: Vec<(RecordId, Verdict)>,
    /// Where the current function keeps the lengths of its variable length arrays.
    pub lengths: HashMap<LocalId, Expression>,
    /// The names for the parts of each unnamed variable.
    pub aliases: HashMap<LocalId, Vec<Alias>>,
    namespaces: HashMap<NamespaceId, Entry>,
}

impl<'a> Describer<'a> {
    pub fn new(subject: Subject<'a>, options: &'a Options) -> Self {
        let encoding = Encoding { format: Format::Dwarf32, version: options.version as u16, address_size: 8 };
        let (mut dwarf, files) = (DwarfUnit::new(encoding), Files::new(&subject.unit.sources, options));
        let (folder, name) = (files.mapped(&options.folder), files.mapped(subject.unit.name()));
        dwarf.unit.line_program = crate::lines::program(encoding, &folder, &name);
        let (types, typedefs, object_pointers, declarations, unfinished, verdicts, lengths, namespaces) =
            Default::default();
        let (tree, homes) = (subject.tree, Homes::new(subject, options.homing));
        let mut aliases = HashMap::<_, Vec<_>>::new();
        for &alias in tree.aliases.rows() {
            if let Some((Entity::Local(variable), _)) = alias.part {
                aliases.entry(variable).or_default().push(alias);
            }
        }
        let mut this = Describer {
            tree,
            subject,
            dwarf,
            files,
            homes,
            tables: rcc_tree::VirtualTables::new(tree),
            types,
            typedefs,
            object_pointers,
            declarations,
            unfinished,
            verdicts,
            lengths,
            aliases,
            namespaces,
        };

        let root = this.root();
        let language = if subject.unit.dialect.is_cxx() { dw::DW_LANG_C_plus_plus_14 } else { dw::DW_LANG_C11 };
        this.set(root, dw::DW_AT_producer, text(concat!("rcc ", env!("CARGO_PKG_VERSION"))));
        this.set(root, dw::DW_AT_language, AttributeValue::Language(language));
        this.set(root, dw::DW_AT_name, text(name));
        this.set(root, dw::DW_AT_comp_dir, text(folder));
        this
    }

    pub fn is_cxx(&self) -> bool {
        self.subject.unit.dialect.is_cxx()
    }

    pub fn root(&self) -> Entry {
        self.dwarf.unit.root()
    }

    pub fn add(&mut self, parent: Entry, tag: DwTag) -> Entry {
        self.dwarf.unit.add(parent, tag)
    }

    /// Something that the source declares at `span`.
    pub fn add_declared(&mut self, parent: Entry, tag: DwTag, name: Option<Name>, span: Span) -> Entry {
        let entry = self.add(parent, tag);
        if let Some(name) = name {
            self.set(entry, dw::DW_AT_name, text(&self.subject.unit.names[name]));
        }
        self.set_place(entry, [dw::DW_AT_decl_file, dw::DW_AT_decl_line], span);
        entry
    }

    pub fn set(&mut self, entry: Entry, attribute: DwAt, value: AttributeValue) {
        self.dwarf.unit.get_mut(entry).set(attribute, value);
    }

    pub fn set_number(&mut self, entry: Entry, attribute: DwAt, number: impl Into<u64>) {
        self.set(entry, attribute, AttributeValue::Udata(number.into()));
    }

    pub fn set_flag(&mut self, entry: Entry, attribute: DwAt, holds: bool) {
        if holds {
            self.set(entry, attribute, AttributeValue::FlagPresent);
        }
    }

    pub fn refer(&mut self, entry: Entry, attribute: DwAt, target: Entry) {
        self.set(entry, attribute, AttributeValue::UnitRef(target));
    }

    pub fn set_place(&mut self, entry: Entry, [file_attribute, line_attribute]: [DwAt; 2], span: Span) {
        if let Some((file, line)) = self.files.line_of(span.start, &mut self.dwarf.unit.line_program) {
            self.set(entry, file_attribute, AttributeValue::FileIndex(Some(file)));
            self.set_number(entry, line_attribute, line);
        }
    }

    pub fn set_access(&mut self, entry: Entry, access: Access) {
        let code = match access {
            _ if !self.is_cxx() => return,
            Access::Public => dw::DW_ACCESS_public,
            Access::Protected => dw::DW_ACCESS_protected,
            Access::Private => dw::DW_ACCESS_private,
        };
        self.set(entry, dw::DW_AT_accessibility, AttributeValue::Accessibility(code));
    }

    /// The entry that holds the members of `owner`. The types that a function declares stand beside it.
    pub fn entry_of_owner(&mut self, owner: Owner) -> Entry {
        match owner {
            Owner::Namespace(id) => self.namespace(id),
            Owner::Class(id) => self.type_entry(self.tree[id].ty).expect("a class is not `void`"),
            Owner::Enum(_) | Owner::Function(_) | Owner::Variable(_) => {
                self.namespace(self.tree.namespace_around(owner))
            }
        }
    }

    /// 3.2.2
    fn namespace(&mut self, id: NamespaceId) -> Entry {
        let namespace = self.tree[id];
        let Some(parent) = namespace.parent else { return self.root() };
        if let Some(&known) = self.namespaces.get(&id) {
            return known;
        }
        let parent = self.namespace(parent);
        let entry = self.add_declared(parent, dw::DW_TAG_namespace, namespace.name, Span::NONE);
        if namespace.is_inline {
            self.set_flag(entry, dw::DW_AT_export_symbols, true);
            let directive = self.add(parent, dw::DW_TAG_imported_module);
            self.refer(directive, dw::DW_AT_import, entry);
        }
        self.namespaces.insert(id, entry);
        entry
    }
}

/// A string stands in its entry. One in a table of its own would cost a relocation, which is longer than most names.
pub fn text(text: impl Into<Vec<u8>>) -> AttributeValue {
    AttributeValue::String(without_nulls(text))
}

/// `#line` can put any character in a file's name.
pub fn without_nulls(text: impl Into<Vec<u8>>) -> Vec<u8> {
    let mut bytes = text.into();
    bytes.retain(|&byte| byte != 0);
    bytes
}
