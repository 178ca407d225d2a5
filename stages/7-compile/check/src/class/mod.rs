//! C++'s classes ([class], [class.derived], [class.access], [special]).

use rcc_source::Span;
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use crate::{Attributes, Checker, Description, Preamble, TagUse};

/// What the checker keeps about classes beside the tree: those being defined, friends, implicit members.
#[derive(Default, Serialize, Deserialize)]
pub struct Classes {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClassKey {
    Struct,
    Class,
    Union,
}

/// `key [attributes] [name] [final]`
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ClassHead {
    pub preamble: Preamble,
    pub key: ClassKey,
    /// Its `found` is filled only if it has template arguments, and is then the template.
    pub name: Option<WrittenName>,
    pub attributes: Attributes,
    pub is_final: bool,
    pub span: Span,
}

/// `name(values)` or `name{values}`, before a constructor's body.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MemberInitializer {
    pub target: InitializerTarget,
    /// `Parentheses` or `Braces`.
    pub value: ExprId,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum InitializerTarget {
    /// A plain name that lookup finds to be no type.
    Member(rcc_source::Name),
    /// A base or the class itself. In a template it may be an `Expansion`, which then covers the value too.
    Class(Type),
}

/// The access checks of a declaration that wait until it is known what it declares.
#[must_use]
pub struct DelayedAccess(());

impl Checker<'_> {
    /// What a class head with no `friend` names or declares, by [dcl.type.elab] and [basic.scope.pdecl]. With a preamble
    /// it goes to `declare_class_template`. For a definition, the record is one that `begin_class` can take. In a
    /// template, a declaration that is no definition is remembered here.
    pub fn declare_class(&mut self, _head: &ClassHead, _usage: TagUse) -> (Type, Option<RecordId>) {
        todo!("classes")
    }

    /// `friend class C;`, and the same after `template<...>`. Remembered in a template.
    pub fn befriend_class(&mut self, _head: &ClassHead) {
        todo!("classes")
    }

    /// `friend T;`. Remembered in a template.
    pub fn befriend_type(&mut self, _ty: Type, _span: Span) {
        todo!("classes")
    }

    /// Before the base clause. Enters the class's scope, which for a qualified name is inside its owner's.
    pub fn begin_class(&mut self, _class: RecordId, _head: &ClassHead) {
        todo!("classes")
    }

    /// The opening brace, with all the bases. In a template a base's type may be dependent, or an `Expansion`.
    pub fn begin_members(&mut self, _bases: &[Base]) {
        todo!("classes")
    }

    /// `public:` and the like. Remembered in a template.
    pub fn access_specifier(&mut self, _access: Access, _span: Span) {
        todo!("classes")
    }

    /// The access that a member declared now has: `Public` outside a class.
    pub fn current_access(&self) -> Access {
        todo!("classes")
    }

    /// A data member that is not static, or an anonymous union or structure, whose members join this class's scope.
    pub fn declare_field(&mut self, _description: &Description) -> Option<FieldId> {
        todo!("classes")
    }

    /// The closing brace, with the attributes after it. Leaves the class's scope. In a template the whole is remembered.
    pub fn end_class(&mut self, _attributes: &Attributes, _span: Span) {
        todo!("classes")
    }

    /// How many classes are being defined, so that the parser can give up on those after it.
    pub(crate) fn open_classes(&self) -> usize {
        0
    }

    pub(crate) fn abandon_classes(&mut self, _keep: usize) {}

    /// Gives a closure, whose fields are these, its flags and its layout. Its `operator()` is already a member.
    pub fn complete_closure(&mut self, _closure: RecordId, _captures: &[FieldId]) {
        todo!("classes")
    }

    /// Any function that is no template, and no specialization of one: free, member, friend or in a block, qualified or
    /// not, new or declared before. A friend with template arguments goes to `find_specialization`.
    pub fn declare_cxx_function(&mut self, _description: &Description) -> Option<GlobalId> {
        todo!("classes")
    }

    /// Checks a function's declaration by itself, and makes its row, which no scope knows yet. Templates use it for
    /// patterns (under `Provenance::Pattern`) and for specializations.
    pub fn new_function(&mut self, _description: &Description, _owner: Owner, _identity: Identity) -> GlobalId {
        todo!("classes")
    }

    /// Checks another declaration of a function against it, and takes over what it adds: default arguments, `inline`,
    /// a definition's formals. The caller has found that the parameters are the same.
    pub fn merge_function(&mut self, _function: GlobalId, _description: &Description) {
        todo!("classes")
    }

    /// Makes a new function or function template a member of the class being defined.
    pub fn add_method(&mut self, _method: Entity, _description: &Description) {
        todo!("classes")
    }

    /// Makes a function, a class or a template of either a friend of the class being defined.
    pub fn add_friend(&mut self, _friend: Entity) {
        todo!("classes")
    }

    /// `using Base::Base;`
    pub fn inherit_constructors(&mut self, _base: RecordId, _span: Span) {
        todo!("classes")
    }

    /// Lookup calls this before it searches a class for its constructors, its destructor or its `operator=`.
    pub(crate) fn declare_implicit_members(&mut self, _class: RecordId, _name: Unqualified) {
        todo!("classes")
    }

    /// Writes the body of a function that is defaulted or inherited, if it is one, and says whether it was.
    pub fn synthesize_body(&mut self, _function: GlobalId) -> bool {
        todo!("classes")
    }

    /// Starts every constructor's block, with what is written after `:`. Remembered in a template.
    pub fn member_initializers(&mut self, _written: &[MemberInitializer], _span: Span) {
        todo!("classes")
    }

    /// Starts every destructor's block, outside a template.
    pub fn destroy_subobjects(&mut self, _span: Span) {
        todo!("classes")
    }

    /// Naming `function` here chooses it: reports it if it is deleted or deprecated, gives its type a deduced result,
    /// and marks it as used. False after an error. Access is checked separately.
    pub fn use_function(&mut self, _function: GlobalId, _span: Span) -> bool {
        todo!("classes")
    }

    /// Works out a pending exception specification, after which the function's type has it. True if it cannot throw.
    pub fn is_noexcept(&mut self, _function: GlobalId, _span: Span) -> bool {
        todo!("classes")
    }

    /// The value for a parameter that a call leaves out, converted to the parameter's type.
    pub fn default_argument(&mut self, _function: GlobalId, _index: usize, _span: Span) -> ExprId {
        todo!("classes")
    }

    /// A member's default initializer, converted to its type.
    pub fn default_member(&mut self, _field: FieldId, _span: Span) -> ExprId {
        todo!("classes")
    }

    /// An object of type `ty`, which may be any type, may be destroyed here: checks and uses its destructor.
    pub fn require_destructor(&mut self, _ty: Type, _span: Span) -> bool {
        todo!("classes")
    }

    /// Reports a type that is an abstract class or an array of one, where `what` would be an object of it.
    pub fn require_concrete(&mut self, _ty: Type, _span: Span, _what: &str) -> bool {
        todo!("classes")
    }

    /// [class.access.base], [class.protected]: reports `member`, which a lookup found in `place`, if it cannot be named
    /// here. `object` is the class of the object before `.` or `->`, for a member that is not static.
    pub fn check_access(
        &mut self,
        _place: FoundIn,
        _member: Denotation,
        _object: Option<RecordId>,
        _span: Span,
    ) -> bool {
        todo!("classes")
    }

    /// Reports a base that is ambiguous, or that code here may not convert to.
    pub fn check_base(&mut self, _derived: RecordId, _base: RecordId, _span: Span) -> bool {
        todo!("classes")
    }

    /// From here on, an access that fails is only noted. Work `elsewhere` and trials are not affected.
    pub fn delay_access(&mut self) -> DelayedAccess {
        todo!("classes")
    }

    /// Checks the noted accesses with the rights of `declared`, or of the current scope.
    pub fn check_delayed_access(&mut self, _delayed: DelayedAccess, _declared: Option<Entity>) {
        todo!("classes")
    }

    /// Forgets the noted accesses, as an explicit instantiation may ([temp.explicit]), and after a syntax error.
    pub fn waive_delayed_access(&mut self, _delayed: DelayedAccess) {
        todo!("classes")
    }

    /// This unit may have to emit the vtable: adds the class to `Tree::vtables` and marks its functions as used.
    pub fn need_vtable(&mut self, _class: RecordId, _span: Span) {
        todo!("classes")
    }

    /// The value of `__is_class(T)` or another trait, for types that are not dependent.
    pub fn type_trait(&mut self, _question: rcc_dialect::TypeTrait, _operands: &[Type], _span: Span) -> ExprId {
        todo!("classes")
    }

    /// [except.spec]: whether evaluating the typed expression may throw.
    pub fn may_throw(&mut self, _expr: ExprId) -> bool {
        todo!("classes")
    }
}
