//! Substitution into what one declarator says: its type, its parameters and its attributes.

use rcc_check::{Attributes, Bound, Description, Lazy, LazyState, StorageClass};
use rcc_source::List;
use rcc_tree::*;
use smallvec::SmallVec;

use super::{Substitution, surroundings_of};

/// The types of a function's parameters, each with the index of the pattern's parameter that it comes from.
pub(crate) type ParameterTypes = SmallVec<[(usize, Type); 8]>;

impl Substitution<'_, '_> {
    /// `pattern`, to be declared in the scope that the checker is in.
    pub fn description(&mut self, pattern: &Description) -> Description {
        let (mut description, owner) = (*pattern, self.checker.scopes.owner());
        self.span = pattern.span;
        description.qualifier = pattern.qualifier.map(|qualifier| self.qualifier(qualifier));
        description.name = pattern.name.map(|name| self.unqualified(name));
        description.arguments = pattern.arguments.map(|arguments| self.arguments(arguments));
        description.attributes = self.attributes(pattern.attributes);
        description.width = pattern.width.map(|width| self.expression(width));
        description.default = pattern.default.map(|default| self.lazy(default, owner));
        if self.checker.tree.signature(pattern.ty).is_none() || pattern.said.is(StorageClass::Typedef) {
            description.ty = self.ty(pattern.ty);
            if self.checker.tree.signature(description.ty).is_some() && !pattern.said.is(StorageClass::Typedef) {
                let message = "this would declare a function, although it is not written as one";
                description.ty = self.checker.fail_type(rcc_check::kinds::BAD_TEMPLATE.at(pattern.span, message));
            }
            return description;
        }
        let mut written = Function { formals: pattern.function.formals, ..Function::default() };
        written
            .flags
            .set(FunctionFlags::TAKES_THIS, pattern.said.friend.is_none() && !pattern.said.is(StorageClass::Static));
        written.flags.set(FunctionFlags::TRAILING_RESULT, pattern.function.has_trailing_result);
        let (ty, parameters) = self.signature(pattern.ty, &written, owner);
        description.ty = ty;
        description.function.formals = self.formals(pattern.function.formals, &parameters, owner);
        description.function.noexcept = pattern.function.noexcept.map(|operand| self.lazy(operand, owner));
        description.function.throws = self.thrown_types(pattern.function.throws);
        description
    }

    pub fn attributes(&mut self, mut attributes: Attributes) -> Attributes {
        for bytes in self.expressions(std::mem::take(&mut attributes.dependent_aligns)) {
            self.checker.align_to(&mut attributes, bytes);
        }
        attributes
    }

    /// What the type `ty` of `function` becomes, for an instance that is a member of `owner`.
    pub fn signature(&mut self, ty: Type, function: &Function, owner: Owner) -> (Type, ParameterTypes) {
        let Some(signature) = self.checker.tree.signature(ty) else { return (Type::ERROR, ParameterTypes::new()) };
        let class = owner.class().filter(|_| function.is(FunctionFlags::TAKES_THIS));
        // [temp.deduct]: substitution goes in the order of the text, and stops at the first failure.
        let leading = (!function.is(FunctionFlags::TRAILING_RESULT)).then(|| self.result(signature, class));
        let parameters = self.parameter_types(function.formals);
        let result = leading.unwrap_or_else(|| self.result(signature, class));
        if !self.checker.tree.is_dependent(ty) {
            return (ty, parameters);
        }
        let types: SmallVec<[Type; 8]> = parameters.iter().map(|&(_, ty)| ty).collect();
        let suffix = self.suffix(signature.suffix);
        (self.checker.function_type(result, &types, signature.prototype, suffix, self.span), parameters)
    }

    fn result(&mut self, signature: Signature, class: Option<RecordId>) -> Type {
        if !self.checker.tree.is_dependent(signature.result) {
            return signature.result;
        }
        let tree = &mut self.checker.tree;
        let object = class.map(|class| tree.types.qualify(tree.records[class].ty, signature.suffix.qualifiers));
        let this = object.map(|object| tree.types.pointer(object));
        self.in_context(
            |context| context.this = this.or(context.this),
            |substitution| substitution.ty(signature.result),
        )
    }

    pub fn parameter_types(&mut self, formals: List<Formal>) -> ParameterTypes {
        let mut types = ParameterTypes::new();
        for index in 0..formals.len() {
            let declared = self.checker.tree[self.checker.tree[formals][index].local].ty;
            match self.checker.tree.is_dependent(declared) {
                true => self.types_into(declared, |ty| types.push((index, ty))),
                false => types.push((index, declared)),
            }
        }
        types
    }

    /// New parameters of these types. Their default arguments will be instantiated inside `owner`.
    pub fn formals(&mut self, pattern: List<Formal>, types: &ParameterTypes, owner: Owner) -> List<Formal> {
        let formal = |(position, &(index, ty)): (usize, &(usize, Type))| {
            let Formal { local, default } = self.checker.tree[pattern][index];
            let local = self.checker.tree[local];
            let ty = self.checker.parameter_type(ty, local.span);
            let is_dependent = self.checker.tree.is_dependent(ty);
            let local = Local { ty, is_dependent, position: Some(position as u16), function: None, ..local };
            Formal {
                local: self.checker.tree.locals.push(local),
                default: default.map(|value| self.lazy(value, owner)),
            }
        };
        let formals: SmallVec<[Formal; 8]> = types.iter().enumerate().map(formal).collect();
        self.checker.tree.formals.add(formals)
    }

    /// Lets the names of the pattern's parameters mean those that `formals` made of them, for a body.
    pub fn bind_formals(&mut self, pattern: List<Formal>, types: &ParameterTypes, instance: List<Formal>) {
        let (tree, environments) = (&self.checker.tree, &mut self.checker.templates.environments);
        let is_pack = |local: LocalId| matches!(tree.kind(tree[local].ty), TypeKind::Expansion(_));
        let mut made = types.iter().zip(&tree[instance]).peekable();
        for (index, formal) in tree[pattern].iter().enumerate() {
            let own = std::iter::from_fn(|| made.next_if(|((from, _), _)| *from == index).map(|(_, made)| made.local));
            let own: SmallVec<[LocalId; 8]> = own.collect();
            let bound = match own[..] {
                [only] if !is_pack(formal.local) || is_pack(only) => Bound::One(Entity::Local(only)),
                _ => Bound::Pack(environments.packs.add(own)),
            };
            environments.bind(self.environment, Entity::Local(formal.local), bound);
        }
    }

    /// [temp.inst]: a default value or the operand of `noexcept` is instantiated only when it is needed.
    pub fn lazy(&mut self, pattern: LazyId, owner: Owner) -> LazyId {
        let Lazy { surroundings: written, span, .. } = self.checker.deferred.lazies[pattern];
        let mut surroundings = surroundings_of(self.checker, written, owner);
        surroundings.context.this = written.context.this.map(|this| self.ty(this));
        let environment = match self.element {
            Some(_) => self.checker.templates.environments.nested(self.environment, self.element),
            None => self.environment,
        };
        let state = LazyState::Instance(pattern, environment);
        self.checker.deferred.lazies.push(Lazy { state, surroundings, formals: List::EMPTY, span })
    }

    pub fn thrown_types(&mut self, pattern: List<Argument>) -> List<Argument> {
        let mut types = rcc_check::ArgumentList::new();
        for index in 0..pattern.len() {
            self.argument_into(self.checker.tree[pattern][index], |ty| types.push(ty));
        }
        self.checker.tree.argument_lists.add(types)
    }
}
