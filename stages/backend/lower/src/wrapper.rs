//! Puts the body of one of glibc's checking wrappers in place of a call, where the arguments' objects can be seen.

use std::mem::take;

use rcc_evaluate::{Enclosure, bounds, pointer_variable};
use rcc_ir::{Address, Arity, Condition, Unwinding, Value};
use rcc_tree::{Definition, ExprId, GlobalId, LocalId, Traits, Type};

use crate::function::Lowerer;
use crate::operand::{Operand, Typed};
use crate::place::Place;
use crate::scope::Exit;

const UNKNOWN: u64 = u64::MAX;

/// A wrapper whose body is being lowered.
pub struct Expansion {
    function: GlobalId,
    /// For each parameter, the most bytes that its argument can reach, by [`Enclosure`].
    sizes: Vec<(LocalId, [u64; 2])>,
    /// What came through `...`.
    pub forwarded: Vec<Typed>,
    result: Option<(Address, Type)>,
    exit: Exit,
}

impl Lowerer<'_> {
    /// `None` if `function` is to be called as any other. `values` are those of the `arguments`.
    pub fn expand_wrapper(
        &mut self,
        function: GlobalId,
        arguments: &[ExprId],
        values: &[Typed],
        ty: Type,
    ) -> Option<Operand> {
        let (tree, global) = (self.tree, &self.tree[function]);
        let Definition::Function(body) = global.definition else { return self.checked_operation(function, values, ty) };
        let parameters = &tree[body.parameters];
        let is_open = || self.expansions.iter().any(|open| open.function == function);
        if !global.traits.contains(Traits::WRAPPER) || parameters.len() > values.len() || is_open() {
            return None;
        }
        let sizes_of = |&argument| [Enclosure::Object, Enclosure::Member].map(|end| self.object_size(argument, end));
        let sizes = parameters.iter().map(|parameter| parameter.local).zip(arguments.iter().map(sizes_of)).collect();
        let result = (!tree.is_void(ty)).then(|| (self.temporary(ty), ty));
        let exit = Exit { block: self.b.new_block("wrapper.end"), depth: self.scopes.depth() };
        self.expansions.push(Expansion {
            function,
            sizes,
            forwarded: values[parameters.len()..].to_vec(),
            result,
            exit,
        });

        // Each copy of the body has variables and labels of its own.
        let outer = (take(&mut self.frame), take(&mut self.labels.blocks));
        for (parameter, &value) in parameters.iter().zip(values) {
            let address = self.local_address(parameter.local);
            self.store(Place::plain(address, value.ty), value.operand);
        }
        self.statement(body.block);
        self.b.enter(exit.block);
        (self.frame, self.labels.blocks) = outer;
        self.expansions.pop();
        Some(result.map_or(Operand::Void, |(address, ty)| self.load(Place::plain(address, ty))))
    }

    pub fn return_from_wrapper(&mut self, value: Option<ExprId>) {
        let &Expansion { result, exit, .. } = self.expansions.last().expect("a wrapper is open");
        if let (Some(operand), Some((address, ty))) = (value.map(|value| self.expression(value)), result) {
            self.store(Place::plain(address, ty), operand);
        }
        self.leave(exit);
    }

    pub fn object_size(&self, pointer: ExprId, enclosure: Enclosure) -> u64 {
        let of_parameter = || {
            let variable = pointer_variable(self.tree, pointer)?;
            Some(
                self.expansions.last()?.sizes.iter().find(|&&(parameter, _)| parameter == variable)?.1
                    [enclosure as usize],
            )
        };
        bounds(self.tree, pointer, enclosure).map(|bounds| bounds.most).or_else(of_parameter).unwrap_or(UNKNOWN)
    }

    /// `__memcpy_chk(to, from, count, room)` and its kin, as a test and the plain function, which an optimizer knows.
    fn checked_operation(&mut self, function: GlobalId, values: &[Typed], ty: Type) -> Option<Operand> {
        let symbol = self.tree[function].label.filter(|_| !self.expansions.is_empty())?;
        let name = self.symbols.names[symbol].strip_prefix("__")?.strip_suffix("_chk")?;
        let (room, values) = values.split_last()?;
        match (name, values) {
            ("memcpy" | "memmove" | "mempcpy" | "memset" | "strncpy", [_, _, count]) => {
                self.require_room(count.operand.scalar(), room.operand.scalar())
            }
            ("strcpy" | "stpcpy" | "strcat" | "strncat", _) if self.b.constant(room.operand.scalar()) == Some(-1) => {}
            _ => return None,
        }
        let callee = self.runtime_function(name);
        Some(self.emit_call(callee, values, ty, Arity::Fixed, Unwinding::Never, None))
    }

    fn require_room(&mut self, count: Value, room: Value) {
        if self.b.constant(room) == Some(-1) {
            return;
        }
        let (fails, fits) = (self.b.new_block("check.fail"), self.b.new_block("check.ok"));
        let is_past = self.b.compare(Condition::Above, count, room);
        self.b.branch(is_past, fails, fits);
        self.b.switch_to(fails);
        let abort = self.runtime_function("__chk_fail");
        self.emit_call(abort, &[], Type::VOID, Arity::Fixed, Unwinding::Never, None);
        self.b.unreachable();
        self.b.switch_to(fits);
    }
}
