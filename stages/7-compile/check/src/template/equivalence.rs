//! When two expressions in templates are the same ([temp.over.link]).
//!
//! Each structure is given to the first expression that has it. That one stands for all the others in canonical types.

use rcc_source::{List, Name};
use rcc_tree::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Map;
use crate::Checker;

/// One step of a walk over an expression, with nothing in it that two equivalent expressions may differ in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Piece {
    /// With its parts blanked out.
    Form(Form),
    Count(u32),
    Type(Type),
    Arguments(Arguments),
    Qualifier(Qualifier),
    Name(Unqualified),
    Entity(Entity),
    TemplateParameter(Position),
    FunctionParameter(u16),
    Bits(u64),
    Text(Name),
    /// An expression that equals no other.
    Unique(ExprId),
}

type Pieces = SmallVec<[Piece; 16]>;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Terms(Map<Box<[Piece]>, ExprId>);

impl Checker<'_> {
    /// `expr` as part of a type or as a template argument, typed or written.
    pub fn term(&mut self, expr: ExprId) -> Term {
        let mut term = Term { written: expr, canonical: expr, dependence: self.tree.expression_dependence(expr) };
        let (mut pieces, mut waiting) = (Pieces::new(), SmallVec::<[ExprId; 8]>::from_slice(&[expr]));
        while let Some(next) = waiting.pop() {
            match self.tree.form_of(next) {
                Some(form) => self.describe_form(form, &mut pieces, &mut waiting),
                None => self.describe_literal(next, &mut pieces),
            }
        }
        match self.templates.terms.0.get(&pieces[..]) {
            Some(&first) => term.canonical = first,
            None if pieces.iter().any(|piece| matches!(piece, Piece::Unique(it) if *it == expr)) => {}
            None => {
                // The pattern of a canonical expansion is taken to be canonical itself.
                if let Some(Form::Expansion(pattern)) = self.tree.form_of(expr) {
                    let pattern = self.term(pattern).canonical;
                    term.canonical = self.written(Form::Expansion(pattern), self.span_of(expr));
                }
                self.templates.terms.0.insert(pieces[..].into(), term.canonical);
            }
        }
        term
    }

    fn describe_form(&self, mut form: Form, pieces: &mut Pieces, waiting: &mut SmallVec<[ExprId; 8]>) {
        let is_member_access = matches!(form, Form::Member(..));
        form.each_part(|part| match part {
            FormPart::Expression(operand) => waiting.push(std::mem::replace(operand, ExprId::at(0))),
            FormPart::List(list) => {
                pieces.push(Piece::Count(list.len() as u32));
                waiting.extend_from_slice(&self.tree[std::mem::replace(list, List::EMPTY)]);
            }
            FormPart::Type(ty) => {
                pieces.push(Piece::Type(self.tree.types.canonical(std::mem::replace(ty, Type::ERROR))))
            }
            FormPart::Name(name) => {
                let mut name = self.tree[std::mem::replace(name, WrittenNameId::at(0))];
                if is_member_access {
                    name.found = Found::default();
                }
                self.describe_name(&name, pieces);
            }
            FormPart::Arguments(arguments) => {
                let arguments = std::mem::replace(arguments, Arguments::EMPTY);
                pieces.push(Piece::Arguments(self.tree.types.canonical_arguments(arguments)));
            }
        });
        pieces.push(Piece::Form(form));
    }

    /// A function counts by its name, whatever had been declared by then. A member of a class template counts by its
    /// class and its name, since a definition outside the class must write both.
    fn describe_name(&self, name: &WrittenName, pieces: &mut Pieces) {
        let (tree, canonical) = (&self.tree, |ty| self.tree.types.canonical(ty));
        pieces.extend(name.arguments.map(|arguments| Piece::Arguments(tree.types.canonical_arguments(arguments))));
        let qualifier = match (name.found.place, name.qualifier, tree.only(name.found)) {
            (.., Some(Entity::Parameter(parameter))) => {
                return pieces.push(Piece::TemplateParameter(tree[parameter].position));
            }
            (.., Some(Entity::Local(local))) if let Some(position) = tree[local].position => {
                return pieces.extend([Piece::FunctionParameter(position), Piece::Type(canonical(tree[local].ty))]);
            }
            (FoundIn::Class { naming, .. }, ..) => Some(Qualifier::Type(canonical(tree[naming].ty))),
            (.., Some(entity)) if tree.function_of(entity).is_none() => return pieces.push(Piece::Entity(entity)),
            (_, Some(Qualifier::Type(ty)), _) => Some(Qualifier::Type(canonical(ty.unqualified()))),
            (_, qualifier, _) => qualifier,
        };
        pieces.extend(qualifier.map(Piece::Qualifier));
        pieces.push(Piece::Name(match name.name {
            Unqualified::Conversion(ty) => Unqualified::Conversion(canonical(ty)),
            Unqualified::Destructor(ty) => Unqualified::Destructor(canonical(ty)),
            other => other,
        }));
    }

    /// Also what the name of a parameter has become, once it has an argument.
    fn describe_literal(&mut self, mut expr: ExprId, pieces: &mut Pieces) {
        let whole = expr;
        pieces.push(Piece::Type(self.tree.types.canonical(self.type_of(expr))));
        while let ExprKind::Convert(_, inner) | ExprKind::AddressOf(inner) | ExprKind::Dereference(inner) =
            self.tree[expr].kind
        {
            expr = inner;
        }
        match self.tree[expr].kind {
            ExprKind::Integer(bits, _) => pieces.push(Piece::Bits(bits)),
            ExprKind::Float(id) => pieces.extend([self.tree[id] as u64, (self.tree[id] >> 64) as u64].map(Piece::Bits)),
            ExprKind::NullPointer => pieces.push(Piece::Bits(0)),
            ExprKind::String(bytes) => {
                pieces.push(Piece::Text(self.unit.names.intern(&self.tree[bytes].escape_ascii().to_string())));
            }
            ExprKind::Enumerator(enumerator) => pieces.push(Piece::Entity(Entity::Enumerator(enumerator))),
            ExprKind::Global(global) | ExprKind::MethodPointer(global) => {
                pieces.push(Piece::Entity(Entity::Global(global)))
            }
            ExprKind::FieldPointer(field) => pieces.push(Piece::Entity(Entity::Field(field))),
            _ => pieces.push(Piece::Unique(whole)),
        }
    }
}
