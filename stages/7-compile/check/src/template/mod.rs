//! What phase 7 knows about templates ([temp]): it declares them, and keeps their patterns for phase 8.

mod pattern;

pub use pattern::Pattern;
use rcc_diagnostics::Diagnostic;
use rcc_source::{List, Name, Span, Table};
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use crate::{Checker, ClassHead, Description, Preamble, TagUse};

rcc_source::id! {
    /// The arguments for each level of parameters around a pattern, and what its local names have become.
    #[derive(Serialize, Deserialize)]
    pub struct EnvironmentId;
}

/// Phase 8's way in. It keeps no state.
pub trait Instantiator: Sync {}

#[derive(Default, Serialize, Deserialize)]
pub struct Templates {
    pub patterns: Table<PatternId, Pattern>,
}

/// `template < parameters >`
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TemplateHead {
    pub parameters: List<TemplateParameterId>,
    pub depth: u16,
    pub span: Span,
}

/// What the arguments of a function template are deduced from.
#[derive(Clone, Copy)]
pub enum Evidence<'a> {
    /// [temp.deduct.call]. The object is not among the arguments.
    Call(&'a [ExprId]),
    /// [temp.deduct.funcaddr], [temp.deduct.decl]: the function type that is wanted.
    Type(Type),
    /// [temp.deduct.conv]
    Conversion(Type),
    /// Only the explicit arguments and the defaults.
    None,
}

/// Which types partial ordering compares ([temp.deduct.partial]).
#[derive(Clone, Copy)]
pub enum Ordering {
    /// The parameters for this many arguments, not counting an object.
    Call(usize),
    Conversion,
    Type,
}

impl Checker<'_> {
    /// Every C++ expression but a literal starts here. Outside a template this is `apply`. Inside one it makes a
    /// `Written` node, calls `note_named` for a name, and in the user's code also tries what is not dependent.
    pub fn build(&mut self, _form: Form, _span: Span) -> ExprId {
        todo!("templates")
    }

    /// The typed expression for one that is `Written` but not dependent, or for a typed one. `None` if it is dependent.
    pub fn settled(&mut self, expr: ExprId) -> Option<ExprId> {
        if !matches!(self.tree[expr].kind, ExprKind::Written(..)) {
            return Some(expr);
        }
        todo!("templates")
    }

    /// A full-expression in a template: reports an unexpanded pack, and in the user's code tries it if it can.
    pub fn check_written(&mut self, _expr: ExprId) {
        todo!("templates")
    }

    /// `expr` as part of a type or as a template argument, typed or written.
    pub fn term(&mut self, _expr: ExprId) -> Term {
        todo!("templates")
    }

    /// `decltype(operand)`, dependent or not.
    pub fn decltype(&mut self, _operand: ExprId) -> Type {
        todo!("templates")
    }

    /// `pattern...`, for a type, an expression or a template. Reports one that names no pack.
    pub fn expansion(&mut self, _pattern: Argument, _span: Span) -> Argument {
        todo!("templates")
    }

    /// `sizeof...(name)`
    pub fn pack_size(&mut self, _name: WrittenName, _span: Span) -> ExprId {
        todo!("templates")
    }

    /// Makes a parameter and, if it has a name, brings it into scope with `Scopes::enter_parameter`. It sets
    /// `is_in_template`. For a type, `kind` is given with `Type::ERROR` and this fills in the type with its name.
    pub fn template_parameter(&mut self, _parameter: TemplateParameter) -> TemplateParameterId {
        todo!("templates")
    }

    /// Matches the `template<...>` lists before a declaration with the templates in its qualifier ([temp.mem]), and says
    /// what is left for the declaration itself. `heads` may be empty.
    pub fn preamble(&mut self, _heads: &[TemplateHead], _qualifier: Option<Qualifier>, _span: Span) -> Preamble {
        todo!("templates")
    }

    /// A function, a variable or an alias whose description has a preamble: a template, a friend template, a deduction
    /// guide, a specialization or an explicit instantiation. A template gives `Entity::Template`, and the parser then
    /// gives the body or the initializer to `definition_of` it.
    pub fn declare_template(&mut self, _description: &Description) -> Option<Entity> {
        todo!("templates")
    }

    /// The function or variable that takes the body or the initializer which follows `description`: for a template,
    /// a pattern with this declaration's parameters, whose surroundings are the current ones.
    pub fn definition_of(&mut self, _declared: Entity, _description: &Description) -> Option<GlobalId> {
        todo!("templates")
    }

    /// Keeps the initializer of a variable that is a pattern: a variable template, or a class template's static member.
    pub fn keep_initializer(&mut self, _pattern: GlobalId, _initializer: Initializer, _defines: crate::Defines) {
        todo!("templates")
    }

    /// As `declare_class`, for a head with a preamble. It also does an explicit instantiation.
    pub fn declare_class_template(&mut self, _head: &ClassHead, _usage: TagUse) -> (Type, Option<RecordId>) {
        todo!("templates")
    }

    /// `template<...> friend class C;`
    pub fn friend_class_template(&mut self, _head: &ClassHead) -> Option<TemplateId> {
        todo!("templates")
    }

    /// The specialization among the templates in `found` that a declaration with no list of its own names, as in
    /// `friend void f<>(int)`. It reports nothing.
    pub fn find_specialization(&mut self, _found: Found, _description: &Description) -> Option<GlobalId> {
        todo!("templates")
    }

    /// The template that `entity` names before `<`: a template, a template parameter, or an injected class name.
    pub fn template_named(&self, _entity: Entity) -> Option<TemplateName> {
        todo!("templates")
    }

    /// `template<arguments>` for a class or an alias, dependent or not. It instantiates no class.
    pub fn template_type(&mut self, _template: TemplateName, _written: Arguments, _span: Span) -> Type {
        todo!("templates")
    }

    /// `template<arguments>` for a variable, where nothing is dependent.
    pub fn template_variable(&mut self, _template: TemplateId, _written: Arguments, _span: Span) -> Option<GlobalId> {
        todo!("templates")
    }

    /// The class whose members `ty::` can name now: its own record, or for a dependent type the pattern that it denotes
    /// if the checker is inside that ([temp.dep.type]). It instantiates nothing.
    pub fn class_denoted(&self, _ty: Type) -> Option<RecordId> {
        todo!("templates")
    }

    /// As `class_denoted`, from outside: the primary or partial pattern that the qualifier of a declarator names.
    pub fn class_declared(&mut self, _ty: Type) -> Option<RecordId> {
        todo!("templates")
    }

    /// `ty`, which was read before the checker entered a class template, with that template's members now resolved.
    pub fn in_current_instantiation(&mut self, _ty: Type, _span: Span) -> Type {
        todo!("templates")
    }

    /// Instantiates the class or enumeration that `ty` is or is an array of, if that can be done and has not been, and
    /// says whether `ty` is then complete. A dependent type counts as complete.
    pub fn complete(&mut self, ty: Type, _span: Span) -> bool {
        self.tree.is_complete(ty)
    }

    /// Deduces and substitutes, and gives the specialization, which is declared but not defined.
    pub fn deduce(
        &mut self,
        _template: TemplateId,
        _explicit: Option<Arguments>,
        _evidence: Evidence,
        _span: Span,
    ) -> Result<GlobalId, crate::Failure> {
        todo!("templates")
    }

    /// [temp.func.order]: `Greater` if `a` is the more specialized, and `Equal` if neither is.
    pub fn compare_templates(
        &mut self,
        _a: TemplateId,
        _b: TemplateId,
        _by: Ordering,
        _span: Span,
    ) -> std::cmp::Ordering {
        todo!("templates")
    }

    /// `declared`, which has `auto`, `decltype(auto)` or a class template in it, as its initializer makes it.
    pub fn deduce_placeholder(&mut self, _declared: Type, _initializer: Initializer, _span: Span) -> Type {
        todo!("templates")
    }

    /// [basic.def.odr]: unless the context is unevaluated, discarded or a template, sets `Traits::NEEDED` and sees to it
    /// that `require_definition` is called before the unit ends.
    pub fn mark_used(&mut self, _global: GlobalId, _span: Span) {
        todo!("templates")
    }

    /// Reads, synthesizes or instantiates now the body of a function or the initializer of a variable, if one is waiting.
    pub fn require_definition(&mut self, _global: GlobalId, _span: Span) {
        todo!("templates")
    }

    /// The rebuilt initializer of an instance's lazy expression. The surroundings are already the instance's.
    pub(crate) fn instantiate_lazy(
        &mut self,
        _pattern: LazyId,
        _environment: EnvironmentId,
        _span: Span,
    ) -> Option<Initializer> {
        todo!("templates")
    }

    /// Keeps something that has just been declared or done, if the innermost class or function is a pattern.
    pub fn remember(&mut self, _pattern: Pattern, _span: Span) {
        todo!("templates")
    }

    /// `diagnostic`, leading with the user's line and followed by a short chain, if it arises in an instantiation.
    pub(crate) fn with_instantiations(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic
    }

    /// `typename Q::name`, dependent or not, with its access checked.
    pub fn member_type(&mut self, _qualifier: Type, _name: Name, _span: Span) -> Type {
        todo!("templates")
    }

    /// `Q::template name` for a class or an alias, dependent or not. `None` after an error.
    pub fn member_template(&mut self, _qualifier: Type, _name: Name, _span: Span) -> Option<TemplateName> {
        todo!("templates")
    }
}
