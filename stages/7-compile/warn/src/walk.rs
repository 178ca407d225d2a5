//! The parts of each node that can run, and what is plain to see in an expression.

use rcc_tree::*;

/// How far down [`constant`] looks. Every node may be asked, so the answer must not cost a whole chain.
const DEEPEST_CONSTANT: u32 = 8;

#[derive(Clone, Copy)]
pub enum Piece {
    Statement(StmtId),
    Expression(ExprId),
}

/// Gives the parts of `node` in the order in which they run, leaving out those that a constant condition rules out.
pub fn parts(tree: &Tree, node: Piece, mut visit: impl FnMut(Piece)) {
    match node {
        Piece::Statement(statement) => statement_parts(tree, statement, visit),
        Piece::Expression(expr) => {
            let mut value = None;
            if let ExprKind::Statements { statements, value: last } = tree[expr].kind {
                tree[statements].iter().for_each(|&it| visit(Piece::Statement(it)));
                value = last;
            }
            value.into_iter().for_each(|it| visit(Piece::Expression(it)));
            operands(tree, expr, |it| visit(Piece::Expression(it)));
        }
    }
}

fn statement_parts(tree: &Tree, statement: StmtId, mut visit: impl FnMut(Piece)) {
    use Piece::{Expression, Statement};
    let mut each = |nodes: &[Option<Piece>]| nodes.iter().flatten().for_each(|&it| visit(it));
    match tree[statement].kind {
        StmtKind::Expression(value) | StmtKind::ComputedGoto(value) => each(&[Some(Expression(value))]),
        StmtKind::Declare(_, value) | StmtKind::Return(value) => each(&[value.map(Expression)]),
        StmtKind::Block(statements) => tree[statements].iter().for_each(|&it| visit(Statement(it))),
        StmtKind::If { condition, then, otherwise } => {
            let known = truth(tree, condition);
            let (then, otherwise) = ((known != Some(false)).then_some(then), otherwise.filter(|_| known != Some(true)));
            each(&[Some(Expression(condition)), then.map(Statement), otherwise.map(Statement)]);
        }
        StmtKind::While { condition: value, body } | StmtKind::Switch { value, body, .. } => {
            each(&[Some(Expression(value)), Some(Statement(body))]);
        }
        StmtKind::DoWhile { body, condition } => each(&[Some(Statement(body)), Some(Expression(condition))]),
        StmtKind::For { start, condition, step, body } => {
            each(&[start.map(Expression), condition.map(Expression), Some(Statement(body)), step.map(Expression)]);
        }
        StmtKind::DeclaringLoop { declaration, condition, step, body } => {
            each(&[Some(Statement(declaration)), Some(Expression(condition))]);
            each(&[Some(Statement(body)), step.map(Expression)]);
        }
        StmtKind::Try { body, handlers } => {
            visit(Statement(body));
            tree[handlers].iter().for_each(|it| visit(Statement(it.body)));
        }
        StmtKind::InitializeSubobjects(parts) => tree[parts].iter().for_each(|it| visit(Expression(it.value))),
        _ => {}
    }
}

#[inline]
pub fn operands(tree: &Tree, expr: ExprId, mut visit: impl FnMut(ExprId)) {
    use ExprKind::*;
    match tree[expr].kind {
        Convert(_, it) | Unary(_, it) | ComplexPart(_, it) | AddressOf(it) | Dereference(it) => visit(it),
        Member { record: it, .. } | CompoundLiteral { initializer: it, .. } | CopyElements { source: it, .. } => {
            visit(it)
        }
        RightToLeft(it) | Zero(Some(it)) | Materialize(it, _) | Throw(Some(it)) => visit(it),
        DynamicCast(it) | DynamicTypeInfo(it) | Delete(Deallocation { pointer: it, .. }) => visit(it),
        Binary(_, first, second)
        | Distance(first, second)
        | OrElse(first, second)
        | Comma(first, second)
        | Complex { real: first, imaginary: second }
        | Subscript { pointer: first, index: second }
        | Offset { pointer: first, index: second, .. }
        | MemberThrough { object: first, pointer: second }
        | Assign { value: first, target: second }
        | Update { value: first, target: second, .. } => [first, second].into_iter().for_each(visit),
        Step { target, .. } => visit(target),
        Logical(op, left, right) => {
            visit(left);
            if truth(tree, left) != Some(op == LogicalOp::Or) {
                visit(right);
            }
        }
        Conditional { condition, then, otherwise } => match truth(tree, condition) {
            Some(is_true) => visit(if is_true { then } else { otherwise }),
            None => [condition, then, otherwise].into_iter().for_each(visit),
        },
        Call { callee: first, arguments } | MemberCall { object: first, arguments, .. } => {
            visit(first);
            tree[arguments].iter().copied().for_each(visit);
        }
        Intrinsic(_, arguments) | Construct { arguments, .. } => tree[arguments].iter().copied().for_each(visit),
        Aggregate(parts) => tree[parts].iter().for_each(|part| match part.value {
            PartValue::Value(it) | PartValue::BitField(it, _) | PartValue::String(it) => visit(it),
            PartValue::Zero => {}
        }),
        Elements { parts, .. } => tree[parts].iter().for_each(|it| visit(it.value)),
        New(id) => {
            let Allocation { placement, length, initializer, .. } = tree[id];
            tree[placement].iter().copied().chain(length).chain([initializer]).for_each(visit);
        }
        _ => {}
    }
}

/// `expr`, its first operand, the first operand of that, and so on.
pub fn leftmost(tree: &Tree, expr: ExprId) -> impl Iterator<Item = ExprId> {
    std::iter::successors(Some(expr), |&it| {
        let mut first = None;
        operands(tree, it, |operand| first = first.or(Some(operand)));
        first
    })
}

/// `expr` as it was written, without the conversions that the language has put around it.
#[inline]
pub fn written(tree: &Tree, mut expr: ExprId) -> ExprId {
    while let ExprKind::Convert(conversion, operand) = tree[expr].kind
        && !matches!(conversion, Conversion::Value(Cause::Cast) | Conversion::Reinterpret)
    {
        expr = operand;
    }
    expr
}

/// The variable that `expr` is written as.
#[inline]
pub fn local(tree: &Tree, expr: ExprId) -> Option<LocalId> {
    if let ExprKind::Local(local) = tree[written(tree, expr)].kind { Some(local) } else { None }
}

/// The value of an integer expression that is made of constants alone.
#[inline]
pub fn constant(tree: &Tree, expr: ExprId) -> Option<i128> {
    is_plain(tree, expr, DEEPEST_CONSTANT).then(|| rcc_evaluate::integer(tree, expr).ok())?
}

#[inline]
pub fn truth(tree: &Tree, condition: ExprId) -> Option<bool> {
    is_plain(tree, condition, DEEPEST_CONSTANT).then(|| rcc_evaluate::truth(tree, condition).ok())?
}

fn is_plain(tree: &Tree, expr: ExprId, depth: u32) -> bool {
    match tree[expr].kind {
        ExprKind::Integer(_, source) => source != IntegerSource::Evaluation,
        ExprKind::Enumerator(_) => true,
        _ if depth == 0 => false,
        ExprKind::Convert(Conversion::Value(_), it) | ExprKind::Unary(_, it) => {
            let is_string = || matches!(tree[written(tree, it)].kind, ExprKind::String(_));
            is_plain(tree, it, depth - 1) || is_string()
        }
        ExprKind::Logical(op, left, right) => {
            let decides = || rcc_evaluate::truth(tree, left) == Ok(op == LogicalOp::Or);
            is_plain(tree, left, depth - 1) && (is_plain(tree, right, depth - 1) || decides())
        }
        ExprKind::Binary(_, left, right) => is_plain(tree, left, depth - 1) && is_plain(tree, right, depth - 1),
        ExprKind::Conditional { condition, then, otherwise } => {
            [condition, then, otherwise].into_iter().all(|it| is_plain(tree, it, depth - 1))
        }
        _ => false,
    }
}

/// The function that a call names.
#[inline]
pub fn called(tree: &Tree, call: ExprId) -> Option<GlobalId> {
    match tree[call].kind {
        ExprKind::Call { callee, .. } => match tree[written(tree, callee)].kind {
            ExprKind::Global(function) if tree[function].kind == GlobalKind::Function => Some(function),
            _ => None,
        },
        ExprKind::MemberCall { method: Method::Direct(function) | Method::Virtual(function), .. } => Some(function),
        _ => None,
    }
}
