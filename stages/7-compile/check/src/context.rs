//! What surrounds the construct being checked, and how the checker goes to work somewhere else.

use rcc_dialect::Language;
use rcc_tree::{LazyId, Owner, RecordId, Type};
use serde::{Deserialize, Serialize};

use crate::Checker;
use crate::lookup::Viewpoint;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Context {
    /// Inside `__extension__`, where `-pedantic` has nothing to say.
    pub allows_extensions: bool,
    /// Inside `sizeof` and the like, where naming something does not use it.
    pub is_unevaluated: bool,
    /// In the branch that `if constexpr` discards, outside a template.
    pub is_discarded: bool,
    /// Where no local variable has a value yet ([dcl.fct.default]).
    pub is_default_argument: bool,
    /// The default value that is being read, away from the declaration that it belongs to.
    pub lazy: Option<LazyId>,
    /// Expressions are kept as they are written, and types may be dependent.
    pub is_in_template: bool,
    /// How many template parameter lists are in scope, counting `template<>`.
    pub template_depth: u16,
    /// The type of `this`, where there is one.
    pub this: Option<Type>,
    /// What `extern "C"` or `extern "C++"` has said.
    pub linkage_language: Option<Language>,
    /// The class whose special members are being called for a base, and not for a whole object.
    pub base_subobject: Option<RecordId>,
    /// In a declaration whose rights are not yet known, so that an access that fails is only noted.
    pub delays_access: bool,
}

/// A place in the program, to which the checker can come back.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Surroundings {
    pub(crate) viewpoint: Viewpoint,
    pub context: Context,
}

impl Checker<'_> {
    pub fn context(&mut self) -> &mut Context {
        &mut self.context
    }

    #[inline]
    pub fn is_in_template(&self) -> bool {
        self.context.is_in_template
    }

    /// Does `work` with a change to the context.
    pub fn in_context<T>(&mut self, change: impl FnOnce(&mut Context), work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.context;
        change(&mut self.context);
        let result = work(self);
        self.context = outer;
        result
    }

    pub fn unevaluated<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.in_context(|context| context.is_unevaluated = true, work)
    }

    /// Here and now: what is declared in a namespace later on is not seen from there.
    pub fn surroundings(&self) -> Surroundings {
        Surroundings { viewpoint: self.scopes.viewpoint(), context: Context { delays_access: false, ..self.context } }
    }

    /// A place inside `owner`, for what nobody wrote. It has the owner's access rights, and sees every declaration.
    pub fn surroundings_in(&mut self, owner: Owner) -> Surroundings {
        Surroundings { viewpoint: self.viewpoint_in(owner), context: Context::default() }
    }

    /// The place of `pattern`, as a part of `owner`, which has been instantiated from what was there.
    pub fn instance_surroundings(&mut self, pattern: Surroundings, owner: Owner) -> Surroundings {
        let context = Context { is_in_template: false, this: None, ..pattern.context };
        Surroundings { viewpoint: self.scopes.viewpoint_inside(pattern.viewpoint, owner), context }
    }

    /// Does `work` in other surroundings, as part of the same question: a trial goes on, and the blocks are hidden.
    pub fn visiting<T>(&mut self, surroundings: Surroundings, work: impl FnOnce(&mut Self) -> T) -> T {
        let position = self.scopes.move_to(surroundings.viewpoint);
        let function = self.function.take();
        let result = self.in_context(|context| *context = surroundings.context, work);
        self.function = function;
        self.scopes.move_back(position);
        result
    }

    /// Sets the current work aside and does `work` in other surroundings. An error there is an error, even in a trial.
    pub fn elsewhere<T>(&mut self, surroundings: Surroundings, work: impl FnOnce(&mut Self) -> T) -> T {
        let trial = std::mem::take(&mut self.trial);
        let result = self.visiting(surroundings, work);
        self.trial = trial;
        result
    }
}
