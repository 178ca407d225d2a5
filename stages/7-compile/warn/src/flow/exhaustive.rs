//! Chains of `if` and `else if` that need no `else`, since their conditions cannot all be false.
//!
//! This is asked only before a warning. What is compared is known by its text, and is tried with the values at and beside
//! each of its bounds. A chain that is too large to try counts as exhaustive.

use rcc_source::Span;
use rcc_tree::*;

use crate::inspector::Inspector;
use crate::walk::{Piece, constant, parts, written};

const MOST_TESTS: usize = 256;
const MOST_TRIALS: usize = 4096;

/// A value, or the difference of two.
struct Subject<'a> {
    texts: [&'a str; 2],
    /// `None` for a difference.
    ty: Option<Type>,
    bounds: Vec<i128>,
}

enum Test {
    /// A subject by its index, and a bound.
    Compare(usize, BinaryOp, i128),
    Not(Box<Test>),
    Logical(LogicalOp, Box<[Test; 2]>),
}

impl Test {
    /// The values are in halves, so that a floating one can lie between two bounds.
    fn holds(&self, halves: &[i128]) -> bool {
        match self {
            Test::Not(test) => !test.holds(halves),
            Test::Logical(LogicalOp::And, both) => both.iter().all(|it| it.holds(halves)),
            Test::Logical(LogicalOp::Or, both) => both.iter().any(|it| it.holds(halves)),
            &Test::Compare(subject, op, bound) => {
                let order = halves[subject].cmp(&(2 * bound));
                match op {
                    BinaryOp::Less => order.is_lt(),
                    BinaryOp::LessOrEqual => order.is_le(),
                    BinaryOp::Greater => order.is_gt(),
                    BinaryOp::GreaterOrEqual => order.is_ge(),
                    BinaryOp::Equal => order.is_eq(),
                    _ => order.is_ne(),
                }
            }
        }
    }
}

fn mirrored(op: BinaryOp) -> BinaryOp {
    match op {
        BinaryOp::Less => BinaryOp::Greater,
        BinaryOp::LessOrEqual => BinaryOp::GreaterOrEqual,
        BinaryOp::Greater => BinaryOp::Less,
        BinaryOp::GreaterOrEqual => BinaryOp::LessOrEqual,
        _ => op,
    }
}

struct Reader<'i, 'a> {
    inspector: &'i Inspector<'a>,
    subjects: Vec<Subject<'a>>,
    tests_left: usize,
}

impl Reader<'_, '_> {
    fn test(&mut self, condition: ExprId) -> Option<Test> {
        self.tests_left = self.tests_left.checked_sub(1)?;
        let tree = self.inspector.tree;
        let bound = |it| constant(tree, written(tree, it)).filter(|it| it.unsigned_abs() <= u64::MAX.into());
        let text = |it| self.inspector.text_of(written(tree, it));
        Some(match tree[written(tree, condition)].kind {
            ExprKind::Unary(UnaryOp::Not, it) => Test::Not(Box::new(self.test(it)?)),
            ExprKind::Logical(op, left, right) => Test::Logical(op, Box::new([self.test(left)?, self.test(right)?])),
            ExprKind::Binary(op, left, right) if op.is_comparison() => match (bound(left), bound(right)) {
                (_, Some(bound)) => self.compare(left, None, op, bound),
                (Some(bound), _) => self.compare(right, None, mirrored(op), bound),
                _ if text(left) <= text(right) => self.compare(left, Some(right), op, 0),
                _ => self.compare(right, Some(left), mirrored(op), 0),
            },
            _ => self.compare(condition, None, BinaryOp::NotEqual, 0),
        })
    }

    fn compare(&mut self, value: ExprId, less: Option<ExprId>, op: BinaryOp, bound: i128) -> Test {
        let tree = self.inspector.tree;
        let texts = [Some(value), less].map(|it| it.map_or("", |it| self.inspector.text_of(written(tree, it))));
        let index = self.subjects.iter().position(|it| it.texts == texts).unwrap_or_else(|| {
            let ty = less.is_none().then(|| tree[written(tree, value)].ty);
            self.subjects.push(Subject { texts, ty, bounds: Vec::new() });
            self.subjects.len() - 1
        });
        self.subjects[index].bounds.push(bound);
        Test::Compare(index, op, bound)
    }
}

impl Subject<'_> {
    /// In halves. As in a `switch`, an enumeration is taken to hold one of its constants.
    fn samples(&self, tree: &Tree) -> Vec<i128> {
        let bounds = self.bounds.iter();
        let mut samples: Vec<_> = match self.ty {
            Some(ty) if let Some(it) = tree.enum_of(ty) => {
                tree[tree[it].enumerators].iter().map(|&it| tree[it].value.saturating_mul(2)).collect()
            }
            Some(ty) if let Some(scalar) = tree.scalar(ty).filter(|_| tree.is_integer(ty)) => {
                let near = bounds.flat_map(|it| [it - 1, *it, it + 1, 0]);
                near.filter(|&it| scalar.wrap(it) == it).map(|it| 2 * it).collect()
            }
            _ => bounds.flat_map(|it| [2 * it - 1, 2 * it, 2 * it + 1]).collect(),
        };
        samples.sort_unstable();
        samples.dedup();
        samples
    }
}

/// The conditions of each chain in `body` that has no last `else`.
pub fn open_chains(tree: &Tree, body: StmtId) -> Vec<Vec<ExprId>> {
    let (mut chains, mut waiting) = (Vec::new(), vec![(body, Vec::new())]);
    while let Some((statement, mut chain)) = waiting.pop() {
        match tree[statement].kind {
            StmtKind::If { condition, then, otherwise } => {
                chain.push(condition);
                waiting.push((then, Vec::new()));
                match otherwise {
                    Some(otherwise) => waiting.push((otherwise, chain)),
                    None => chains.push(chain),
                }
            }
            StmtKind::Block(statements) if let &[only] = &tree[statements] => waiting.push((only, chain)),
            _ => parts(tree, Piece::Statement(statement), |part| {
                if let Piece::Statement(it) = part {
                    waiting.push((it, Vec::new()));
                }
            }),
        }
    }
    chains
}

impl Inspector<'_> {
    /// Whether `test` is in the last condition of one of `chains`, which is true whenever it is reached.
    pub(super) fn ends_exhaustive_chain(&self, chains: &[Vec<ExprId>], test: Span) -> bool {
        let test = self.unit.sources.in_file(test);
        let has_test = |&condition: &ExprId| {
            let whole = self.unit.sources.in_file(self.tree[condition].span);
            whole.start <= test.start && test.end <= whole.end
        };
        let chain = chains.iter().find(|it| it.last().is_some_and(has_test));
        chain.is_some_and(|it| self.can_all_fail(it) != Some(true))
    }

    fn can_all_fail(&self, conditions: &[ExprId]) -> Option<bool> {
        let mut reader = Reader { inspector: self, subjects: Vec::new(), tests_left: MOST_TESTS };
        let tests = conditions.iter().map(|&it| reader.test(it)).collect::<Option<Vec<_>>>()?;
        let samples: Vec<_> = reader.subjects.iter().map(|it| it.samples(self.tree)).collect();
        let trials = samples.iter().fold(1, |product: usize, it| product.saturating_mul(it.len()));
        Some((0..trials.min(MOST_TRIALS)).any(|mut trial| {
            let choose = |among: &Vec<i128>| {
                let value = among[trial % among.len()];
                trial /= among.len();
                value
            };
            let halves: Vec<_> = samples.iter().map(choose).collect();
            !tests.iter().any(|it| it.holds(&halves))
        }))
    }
}
