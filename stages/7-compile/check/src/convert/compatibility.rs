//! Compatible and composite types (C17 6.2.7).

use rcc_tree::{ArrayLength, Prototype, Qualifiers, Signature, Type, TypeKind};

use crate::Checker;

impl Checker<'_> {
    pub(crate) fn are_compatible(&self, a: Type, b: Type) -> bool {
        (a.qualifiers() == b.qualifiers() && self.are_compatible_unqualified(a, b))
            || self.tree.is_error(a)
            || self.tree.is_error(b)
    }

    /// Whether the types are compatible but for `const`, `volatile` and `restrict` at the outermost level.
    #[inline]
    pub(crate) fn are_compatible_unqualified(&self, a: Type, b: Type) -> bool {
        a.is(Qualifiers::ATOMIC) == b.is(Qualifiers::ATOMIC)
            && (self.tree.types.are_alike(a, b) || self.have_compatible_parts(a, b))
    }

    fn have_compatible_parts(&self, a: Type, b: Type) -> bool {
        match (self.tree.kind(a), self.tree.kind(b)) {
            (TypeKind::Error, _) | (_, TypeKind::Error) => true,
            // C17 6.7.2.2p4
            (TypeKind::Enum(id), TypeKind::Integer(kind)) | (TypeKind::Integer(kind), TypeKind::Enum(id)) => {
                self.tree[id].base == kind
            }
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) => self.are_compatible(a, b),
            // C17 6.7.6.2p6
            (TypeKind::Array(a, a_length), TypeKind::Array(b, b_length)) => {
                let differ = matches!((a_length, b_length), (ArrayLength::Fixed(a), ArrayLength::Fixed(b)) if a != b);
                !differ && self.are_compatible_unqualified(a, b)
            }
            (TypeKind::Function(a), TypeKind::Function(b)) => self.are_compatible_signatures(a, b),
            _ => false,
        }
    }

    /// C17 6.7.6.3p15
    fn are_compatible_signatures(&self, a: Signature, b: Signature) -> bool {
        let types = &self.tree.types;
        let survives_promotion = |signature: Signature| {
            let is_unchanged = |&ty: &Type| self.are_compatible(ty, self.default_argument_type(ty));
            signature.prototype != Prototype::Variadic && types.parameters(signature).iter().all(is_unchanged)
        };
        self.are_compatible(a.result, b.result)
            && match (a.prototype, b.prototype) {
                (Prototype::Missing, _) => survives_promotion(b),
                (_, Prototype::Missing) => survives_promotion(a),
                _ => {
                    let mut pairs = types.parameters(a).iter().zip(types.parameters(b));
                    a.prototype == b.prototype
                        && a.parameters.len() == b.parameters.len()
                        && pairs.all(|(&a, &b)| self.are_compatible_parameters(a, b))
                }
            }
    }

    /// In GNU C, a transparent union also matches each of its members.
    fn are_compatible_parameters(&self, a: Type, b: Type) -> bool {
        let holds = |union, ty| self.transparent_members(union).any(|member| self.are_compatible(member, ty));
        self.are_compatible(a, b) || holds(a, b) || holds(b, a)
    }

    /// The types of the members of `ty`, if it is a transparent union.
    pub(crate) fn transparent_members(&self, ty: Type) -> impl Iterator<Item = Type> {
        let union = self.tree.record_of(ty).map(|record| self.tree[record]).filter(|record| record.is_transparent);
        self.tree[union.map(|union| union.fields).unwrap_or_default()].iter().map(|&field| self.tree[field].ty)
    }

    /// C17 6.2.7p3: the type that says all that either of two compatible types does, with the first's qualifiers.
    pub(crate) fn composite(&mut self, a: Type, b: Type) -> Type {
        if self.tree.types.are_alike(a, b) {
            return a;
        }
        let composite = match (self.tree.kind(a), self.tree.kind(b)) {
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) => {
                let pointee = self.composite(a, b);
                self.tree.types.pointer(pointee)
            }
            (TypeKind::Array(a, a_length), TypeKind::Array(b, b_length)) => {
                let element = self.composite(a, b);
                let length = match (a_length, b_length) {
                    (_, ArrayLength::Fixed(_)) | (ArrayLength::Unknown, _) => b_length,
                    (ArrayLength::Unspecified, ArrayLength::Variable(_)) => b_length,
                    _ => a_length,
                };
                self.tree.types.array(element, length)
            }
            (TypeKind::Function(a), TypeKind::Function(b)) => self.composite_function(a, b),
            _ => a,
        };
        self.tree.types.requalify(composite, a.qualifiers())
    }

    fn composite_function(&mut self, a: Signature, b: Signature) -> Type {
        let result = self.composite(a.result, b.result);
        let (known, other) = if a.prototype == Prototype::Missing { (b, a) } else { (a, b) };
        let mut parameters = self.tree.types.parameters(known).to_vec();
        for (parameter, other) in parameters.iter_mut().zip(self.tree.types.parameters(other).to_vec()) {
            *parameter = self.composite(*parameter, other);
        }
        self.tree.types.function(result, &parameters, known.prototype)
    }
}
