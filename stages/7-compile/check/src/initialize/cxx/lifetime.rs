//! A temporary that a variable's reference is bound to lives as long as the variable ([class.temporary]p6).

use rcc_tree::*;

use crate::Checker;

impl Checker<'_> {
    /// [class.temporary]: makes the temporaries that a variable's initializer binds live as long as the variable, which
    /// is automatic or else is `global`. Says whether there were any.
    pub fn extend_temporaries(&mut self, initializer: ExprId, global: Option<GlobalId>) -> bool {
        let mut temporaries = Vec::new();
        self.find_bound_temporaries(initializer, &mut temporaries);
        for (ordinal, &temporary) in temporaries.iter().enumerate() {
            let Expr { kind: ExprKind::Materialize(value, _), ty, span, .. } = self.tree[temporary] else { continue };
            let lifetime = global.map_or(Lifetime::Variable, |variable| {
                Lifetime::Static(self.tree.globals.push(Global {
                    definition: Definition::Zero,
                    owner: Owner::Variable(variable),
                    identity: Identity { ordinal: ordinal as u32, ..Identity::default() },
                    ..Global::new(None, ty, span, self.tree[variable].kind, Linkage::None)
                }))
            });
            self.tree.expressions[temporary].kind = ExprKind::Materialize(value, lifetime);
        }
        !temporaries.is_empty()
    }

    /// Those that the references in a prvalue refer to. A constructor's or a function's arguments do not count.
    fn find_bound_temporaries(&self, value: ExprId, found: &mut Vec<ExprId>) {
        let Expr { kind, ty, .. } = self.tree[value];
        match kind {
            ExprKind::AddressOf(object) if self.tree.referee(ty).is_some() => self.find_temporary(object, found),
            ExprKind::Elements { parts, .. } => {
                for part in &self.tree[parts] {
                    match self.tree[part.value].kind {
                        ExprKind::Convert(Conversion::ArrayDecay, array)
                            if self.initializer_list_element(ty).is_some() =>
                        {
                            self.find_temporary(array, found);
                        }
                        _ => self.find_bound_temporaries(part.value, found),
                    }
                }
            }
            ExprKind::Comma(_, inner) | ExprKind::Zero(Some(inner)) => self.find_bound_temporaries(inner, found),
            ExprKind::Conditional { then, otherwise, .. } => {
                self.find_bound_temporaries(then, found);
                self.find_bound_temporaries(otherwise, found);
            }
            _ => {}
        }
    }

    /// The temporary that a glvalue plainly is, or is a part of.
    fn find_temporary(&self, object: ExprId, found: &mut Vec<ExprId>) {
        match self.tree[object].kind {
            ExprKind::Materialize(value, _) => {
                found.push(object);
                self.find_bound_temporaries(value, found);
            }
            ExprKind::Member { record: whole, .. }
            | ExprKind::MemberThrough { object: whole, .. }
            | ExprKind::Convert(Conversion::ToBase | Conversion::ToDerived | Conversion::Relabel, whole)
            | ExprKind::Comma(_, whole) => self.find_temporary(whole, found),
            ExprKind::Subscript { pointer, .. } => {
                if let ExprKind::Convert(Conversion::ArrayDecay, array) = self.tree[pointer].kind {
                    self.find_temporary(array, found);
                }
            }
            ExprKind::Conditional { then, otherwise, .. } => {
                self.find_temporary(then, found);
                self.find_temporary(otherwise, found);
            }
            // A cast to a reference type.
            ExprKind::Dereference(reference) => self.find_bound_temporaries(reference, found),
            _ => {}
        }
    }
}
