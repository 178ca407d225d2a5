//! *Type homing*: which of the objects that use a class describes it. The others only give its name, and the debugger
//! finds the rest in the linked program.
//!
//! No object knows what the others hold. So a class is described beside something that any program which has one of its
//! objects must contain: its vtable, or a constructor.

use hashbrown::{HashMap, HashSet};
use rcc_tree::*;

use crate::{Homing, Subject};

/// Why a class is described here, or only declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    InC,
    Standalone,
    AsksToStandAlone,
    OwnOfHeader,
    HasVtableHere,
    HasConstructorHere,
    ConstructorsIgnored,
    Unnamed,
    Aggregate,
    NeedsNoConstructor,
    HasConstexprConstructor,
    ConstructedInLibrary,

    Incomplete,
    LeftToHeader,
    LeftToVtable,
    LeftToConstructor,
}

impl Verdict {
    pub fn describes(self) -> bool {
        use Verdict::*;
        !matches!(self, Incomplete | LeftToHeader | LeftToVtable | LeftToConstructor)
    }

    pub fn reason(self) -> &'static str {
        match self {
            Verdict::InC => "in C, each unit may mean another type by the name",
            Verdict::Standalone => "-fstandalone-debug relies on no other object",
            Verdict::AsksToStandAlone => "it has the attribute standalone_debug",
            Verdict::OwnOfHeader => "this is the object of its precompiled header",
            Verdict::HasVtableHere => "its vtable is here",
            Verdict::HasConstructorHere => "a constructor of it is here",
            Verdict::ConstructorsIgnored => "it has no vtable, and -fno-use-ctor-homing is given",
            Verdict::Unnamed => "it has no name that a debugger could look up",
            Verdict::Aggregate => "it is an aggregate, which is made with no constructor",
            Verdict::NeedsNoConstructor => "the compiler writes its constructor, which may be no code at all",
            Verdict::HasConstexprConstructor => "its constexpr constructor may leave no code anywhere",
            Verdict::ConstructedInLibrary => "its constructors are in a library that may have no debug information",
            Verdict::Incomplete => "this unit never sees its members",
            Verdict::LeftToHeader => "the object of its precompiled header describes it",
            Verdict::LeftToVtable => "the object that has its vtable describes it",
            Verdict::LeftToConstructor => "an object that has a constructor of it describes it",
        }
    }
}

pub struct Homes<'a> {
    subject: Subject<'a>,
    homing: Homing,
    /// The functions and the static variables of each class.
    members: HashMap<RecordId, Vec<GlobalId>>,
    /// Their typedef names, but for those that a library reserves to itself.
    pub typedefs: HashMap<RecordId, Vec<TypedefId>>,
    /// The classes with a constructor that was lowered, even if only to be inlined.
    constructed: HashSet<RecordId>,
}

impl<'a> Homes<'a> {
    pub fn new(subject: Subject<'a>, homing: Homing) -> Self {
        let (tree, mut members) = (subject.tree, HashMap::<_, Vec<_>>::new());
        for (id, global) in tree.globals.iter() {
            global.owner.class().into_iter().for_each(|class| members.entry(class).or_default().push(id));
        }
        let mut typedefs = HashMap::<_, Vec<_>>::new();
        for (id, typedef) in tree.typedefs.iter().filter(|(_, it)| !subject.unit.names[it.name].starts_with('_')) {
            typedef.owner.class().into_iter().for_each(|class| typedefs.entry(class).or_default().push(id));
        }
        let lowered = subject.ledger.functions.iter().filter_map(|it| Some(&tree[it.source?]));
        let constructed = lowered.filter(|it| is_constructor(it)).filter_map(|it| it.owner.class()).collect();
        Homes { subject, homing, members, typedefs, constructed }
    }

    /// The classes that other objects count on this one for, though none of its functions or variables may lead to them.
    pub fn residents(&self) -> Vec<RecordId> {
        let (tree, vtables) = (self.subject.tree, &self.subject.ledger.vtables);
        let of_header = tree.records.ids().filter(|&class| tree.class_is(class, ClassFlags::DESCRIBED_FOR_HEADER));
        of_header.chain(vtables.iter().copied()).collect()
    }

    pub fn verdict(&self, class: RecordId) -> Verdict {
        let (tree, record) = (self.subject.tree, &self.subject.tree[class]);
        let is = |flags| tree.class_is(class, flags);
        match self.homing {
            _ if record.layout.is_none() => Verdict::Incomplete,
            _ if record.tag.is_none() => Verdict::Unnamed,
            Homing::None => Verdict::Standalone,
            _ if is(ClassFlags::STANDALONE_DEBUG) => Verdict::AsksToStandAlone,
            _ if is(ClassFlags::DESCRIBED_FOR_HEADER) => Verdict::OwnOfHeader,
            _ if is(ClassFlags::DESCRIBED_BY_HEADER) => Verdict::LeftToHeader,
            _ if !self.subject.unit.dialect.is_cxx() => Verdict::InC,
            _ if self.subject.ledger.vtables.binary_search(&class).is_ok() => Verdict::HasVtableHere,
            // A class that is only ever a base may have its constructor here, and its vtable nowhere.
            _ if self.constructed.contains(&class) => Verdict::HasConstructorHere,
            _ if tree.is_dynamic(class) => Verdict::LeftToVtable,
            Homing::ByVtable => Verdict::ConstructorsIgnored,
            Homing::ByVtableOrConstructor => self.by_constructors(class),
        }
    }

    fn by_constructors(&self, class: RecordId) -> Verdict {
        let tree = self.subject.tree;
        let is_usable = |it: &&Global| is_constructor(it) && !it.function.is(FunctionFlags::DELETED);
        // A copy needs an original, so it does not explain how the first object comes about.
        let is_copying = |it: &Global| match tree.signature(it.ty).map(|signature| tree.types.parameters(signature)) {
            Some(&[only]) => tree.referee(only).and_then(|it| tree.record_of(it)) == Some(class),
            _ => false,
        };
        let makers = || self.members_of(class).map(|id| &tree[id]).filter(is_usable).filter(|it| !is_copying(it));
        let any_is = |flags| makers().any(|it| it.function.is(flags));
        match tree[class].identity.provenance {
            _ if tree.class_is(class, ClassFlags::AGGREGATE) => Verdict::Aggregate,
            _ if any_is(FunctionFlags::DEFAULTED) || makers().all(|it| it.function.is(FunctionFlags::IMPLICIT)) => {
                Verdict::NeedsNoConstructor
            }
            _ if any_is(FunctionFlags::CONSTEXPR) => Verdict::HasConstexprConstructor,
            Provenance::InstantiatedElsewhere => Verdict::ConstructedInLibrary,
            Provenance::Written if self.is_systems(class) => Verdict::ConstructedInLibrary,
            _ => Verdict::LeftToConstructor,
        }
    }

    fn members_of(&self, class: RecordId) -> impl Iterator<Item = GlobalId> {
        self.members.get(&class).into_iter().flatten().copied()
    }

    fn is_systems(&self, class: RecordId) -> bool {
        self.subject.unit.sources.is_system(self.subject.tree[class].span.start)
    }

    /// Those to declare even if this unit does not define them. A library's classes have hundreds that nobody asks for.
    pub fn members_worth_naming(&self, class: RecordId) -> Vec<GlobalId> {
        let (tree, is_systems) = (self.subject.tree, self.is_systems(class));
        let is_worth_it = |&id: &GlobalId| {
            let Global { function, identity, ty, name, .. } = &tree[id];
            let is_settled =
                identity.provenance != Provenance::Pattern && !tree.is_dependent(*ty) && !tree.has_placeholder(*ty);
            let is_written =
                name.is_some() && identity.specialization.is_none() && !function.is(FunctionFlags::IMPLICIT);
            is_settled && (function.is(FunctionFlags::VIRTUAL) || is_written && !is_systems)
        };
        self.members_of(class).filter(is_worth_it).collect()
    }
}

fn is_constructor(global: &Global) -> bool {
    global.function.role == FunctionRole::Constructor
}
