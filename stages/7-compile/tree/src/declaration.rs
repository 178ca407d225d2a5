//! What declarations introduce. All the declarations of one function or object share one row.

use rcc_dialect::Language;
use rcc_source::{List, Name, Span};
use serde::{Deserialize, Serialize};

use crate::*;

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct LocalId;
}

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct GlobalId;
}

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct TypedefId;
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Typedef {
    pub name: Name,
    /// The type that the name stands for.
    pub ty: Type,
    pub span: Span,
    /// From the `aligned` attribute, which on a typedef may also lower the alignment.
    pub align: Option<Align>,
    pub owner: Owner,
}

/// What tells a C++ class, enumeration, function or variable from others with its name and owner, in every unit.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Identity {
    pub specialization: Option<Specialization>,
    pub provenance: Provenance,
    /// How many like it came before: in its function with its name, or in its owner with no name, or closures there
    /// with its parameters (Itanium C++ ABI 5.1.6 to 5.1.8).
    pub ordinal: u32,
    /// The typedef name that an unnamed class or enumeration has for linkage ([dcl.typedef]).
    pub linkage_name: Option<Name>,
    /// From GCC's `abi_tag` attribute.
    pub abi_tags: List<Name>,
}

impl Identity {
    pub(crate) fn dependence(self) -> Dependence {
        if self.provenance == Provenance::Pattern { Dependence::TEMPLATE } else { Dependence::empty() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LocalStorage {
    Automatic,
    /// Its address cannot be taken.
    Register,
}

/// A parameter or an automatic variable.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Local {
    /// `None` for one that the checker made: a compound literal, an array's length, a saved value. Those have no
    /// [`StmtKind::Declare`](crate::StmtKind::Declare).
    pub name: Option<Name>,
    pub ty: Type,
    pub span: Span,
    pub storage: LocalStorage,
    /// From `_Alignas` or the `aligned` attribute, in place of the type's.
    pub align: Option<Align>,
    /// From the `cleanup` attribute: the call to make on every way out of the variable's scope.
    pub cleanup: Option<ExprId>,
    /// The initializer of a `constexpr` variable, or of a `const` one, which GNU C lets constant expressions read.
    pub constant: Option<Constant>,
    /// Its place in the list, if it is a parameter in C++.
    pub position: Option<u16>,
    /// In C++, the function that it lives in. A use from a lambda inside that is a capture.
    pub function: Option<GlobalId>,
    /// In a template: its type, or the value that it keeps, depends on a template parameter.
    pub is_dependent: bool,
}

impl Local {
    pub fn new(name: Option<Name>, ty: Type, span: Span) -> Local {
        Local {
            name,
            ty,
            span,
            storage: LocalStorage::Automatic,
            align: None,
            cleanup: None,
            constant: None,
            position: None,
            function: None,
            is_dependent: false,
        }
    }
}

/// A value that an object keeps for life. It may still turn out not to be a constant expression.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Constant {
    pub value: ExprId,
    pub is_constexpr: bool,
}

/// C17 6.2.2
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Linkage {
    External,
    Internal,
    /// A static variable in a block, or an unnamed object. Its name may not be unique in the unit.
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GlobalKind {
    Function,
    Object,
    ThreadLocal,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Parameter {
    pub local: LocalId,
    /// The type of the argument, which an old-style definition receives promoted and then converts.
    pub passed_as: Type,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Body {
    pub parameters: List<Parameter>,
    /// A block, which starts by evaluating the lengths of variably modified parameters.
    pub block: StmtId,
    /// From the first specifier to the closing brace.
    pub span: Span,
    /// The variable that every `return` gives, which is therefore built where the result goes ([class.copy.elision]).
    pub named_result: Option<LocalId>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Definition {
    /// Defined elsewhere, if at all.
    None,
    /// An object with no initializer: all zeros (C17 6.9.2p2).
    Zero,
    Object {
        initializer: ExprId,
        image: Image,
    },
    /// Zeros, until `initializer` runs: see [`Tree::startup`] and [`StmtKind::InitializeStatic`].
    Dynamic {
        initializer: ExprId,
    },
    Function(Body),
    /// The `alias` attribute: another name for something that this unit defines.
    Alias(GlobalId),
}

/// What becomes of a definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Emission {
    Always,
    /// Only if emitted code or data refers to it, and then as a symbol local to the object file, whatever the linkage.
    IfUsed,
    /// As a copy that the linker merges with other units', and only if emitted code or data refers to it.
    Shared,
    /// The same, even if nothing refers to it.
    AlwaysShared,
    /// An inline definition (C17 6.7.4p7): references go to the external definition in another unit.
    Never,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Visibility {
    /// No attribute and no pragma says, so `-fvisibility` does.
    #[default]
    Unstated,
    Default,
    Hidden,
    Protected,
}

impl Visibility {
    /// As the attribute, the pragma and `-fvisibility=` spell it.
    pub fn named(name: &str) -> Option<Visibility> {
        match name {
            "default" => Some(Visibility::Default),
            "hidden" | "internal" => Some(Visibility::Hidden),
            "protected" => Some(Visibility::Protected),
            _ => None,
        }
    }
}

/// When a constructor or a destructor runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Priority {
    Default,
    Given(u16),
}

bitflags::bitflags! {
    /// What some declaration of a global has said about it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Traits: u32 {
        const WEAK = 1;
        /// The `common` attribute.
        const COMMON = 1 << 1;
        const RETURNS_TWICE = 1 << 2;
        const NO_RETURN = 1 << 3;
        const USED = 1 << 4;
        const INLINE = 1 << 5;
        const ALWAYS_INLINE = 1 << 6;
        const GNU_INLINE = 1 << 7;
        /// The declarations call for an external definition (C17 6.7.4p7).
        const NOT_ONLY_INLINE = 1 << 8;
        /// Declared by a call, and not yet by a declaration.
        const IMPLICIT = 1 << 9;
        /// Its body looks at the arguments of each call, and so must be put in place of the call.
        const WRAPPER = 1 << 10;
        const DEPRECATED = 1 << 11;
        /// The `nocommon` attribute, which overrules `-fcommon`.
        const NOT_COMMON = 1 << 12;
        /// The `weakref` attribute: it only refers, weakly, to the symbol that is its label.
        const WEAK_REFERENCE = 1 << 13;
        /// C++: the program uses it where it needs a definition ([basic.def.odr]).
        const NEEDED = 1 << 24;
        /// C++: `__thread`, which promises that no code initializes or destroys it.
        const PLAIN_THREAD_LOCAL = 1 << 25;
        /// C++: a variable that is declared `constexpr`.
        const CONSTEXPR = 1 << 26;
        const NO_INLINE = 1 << 15;
        /// The `nothrow` attribute.
        const NO_THROW = 1 << 14;
        const NO_STACK_PROTECTOR = 1 << 16;
        /// The `pure` attribute: it changes nothing, and only gives a result.
        const PURE = 1 << 30;
        /// The `const` attribute: it does not even read memory.
        const CONST = 1 << 31;
        /// The `unused` and `maybe_unused` attributes.
        const MAYBE_UNUSED = 1 << 20;
        /// The `nodiscard` and `warn_unused_result` attributes.
        const NO_DISCARD = 1 << 30;
    }
}

/// Whose formats a function understands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FormatFamily {
    Print,
    Scan,
}

/// The `format` attribute. Arguments count from 1, and `this` is one of them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FormatUse {
    pub family: FormatFamily,
    pub format: u8,
    /// 0 if the values come in a `va_list`.
    pub first_value: u8,
}

/// A function, or an object with static or thread storage: whatever has a symbol.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Global {
    /// `None` for a compound literal.
    pub name: Option<Name>,
    /// The symbol's name, where `asm("name")` or a builtin gives another. Two globals may thus share one symbol.
    pub label: Option<Name>,
    /// The composite of its declarations' types.
    pub ty: Type,
    /// The name in the definition, or else in the first declaration.
    pub span: Span,
    pub kind: GlobalKind,
    pub linkage: Linkage,
    pub definition: Definition,
    pub emission: Emission,
    pub traits: Traits,
    pub visibility: Visibility,
    /// From `_Alignas` or the `aligned` attribute, in place of the type's.
    pub align: Option<Align>,
    pub section: Option<Name>,
    pub constructor: Option<Priority>,
    pub destructor: Option<Priority>,
    /// From the `init_priority` attribute: when a variable's initializer runs.
    pub init_priority: Option<Priority>,
    pub format: Option<FormatUse>,
    /// As [`Local::constant`].
    pub constant: Option<Constant>,
    /// Only a C++ name is mangled. `extern "C"` makes it C.
    pub language: Language,
    pub owner: Owner,
    pub identity: Identity,
    /// As a member of its class.
    pub access: Access,
    pub function: Function,
}

impl Global {
    pub fn new(name: Option<Name>, ty: Type, span: Span, kind: GlobalKind, linkage: Linkage) -> Global {
        Global {
            name,
            label: None,
            ty,
            span,
            kind,
            linkage,
            definition: Definition::None,
            emission: Emission::IfUsed,
            traits: Traits::empty(),
            visibility: Visibility::Unstated,
            align: None,
            section: None,
            constructor: None,
            destructor: None,
            init_priority: None,
            format: None,
            constant: None,
            language: Language::C,
            owner: Owner::GLOBAL,
            identity: Identity::default(),
            access: Access::Public,
            function: Function::default(),
        }
    }

    pub fn is_defined(&self) -> bool {
        !matches!(self.definition, Definition::None)
    }
}

/// A declaration that does nothing at run time, kept in its place for those who read the tree.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Declared {
    /// A declaration with no body or initializer.
    Global(GlobalId),
    /// The declaration that has the body or the initializer.
    Definition(GlobalId),
    Typedef(TypedefId),
    Record(RecordId),
    Enum(EnumId),
    StaticAssert(ExprId),
    Template(TemplateId),
    /// `asm("text")` at file scope.
    Assembly(Name),
}

/// One declaration at file scope.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Item {
    pub declared: Declared,
    pub span: Span,
}
