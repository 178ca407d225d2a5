//! Which registers, if any, carry a value of each type (psABI 3.2.3).
//!
//! The psABI is silent on GNU C's empty records and arrays, and on bit-fields in unions. There rcc does as GCC does.

use hashbrown::HashMap;
use rcc_ir::{self as ir, ArgumentRegisters};
use rcc_tree::{ArrayLength, ClassFlags, Field, FloatFormat, RecordId, RecordKind, Scalar, Tree, Type, TypeKind};
use smallvec::smallvec;

use super::piece::{Piece, Pieces, types_of};
use crate::operand::{integer_type, machine_type};

/// What one eightbyte of a value holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    /// Padding, so far.
    None,
    Integer,
    Sse,
    /// The upper half of the vector register before it.
    SseUp,
    X87,
    /// The exponent of the `long double` before it.
    X87Up,
    Memory,
}

impl Class {
    /// The class of an eightbyte in which two members lie.
    fn merge(self, other: Class) -> Class {
        match (self, other) {
            _ if self == other => self,
            (Class::None, class) | (class, Class::None) => class,
            (Class::Memory, _) | (_, Class::Memory) => Class::Memory,
            (Class::Integer, _) | (_, Class::Integer) => Class::Integer,
            (Class::X87 | Class::X87Up, _) | (_, Class::X87 | Class::X87Up) => Class::Memory,
            _ => Class::Sse,
        }
    }
}

type Eightbytes = [Class; 2];

const PADDING: Eightbytes = [Class::None; 2];
const MEMORY: Eightbytes = [Class::Memory; 2];

/// Remembers what it has found out, as a few nested unions can have any number of members.
pub struct Classifier<'a> {
    tree: &'a Tree,
    /// By the record and its offset.
    classes: HashMap<(RecordId, u64), Eightbytes>,
    is_hollow: HashMap<RecordId, bool>,
}

impl<'a> Classifier<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Classifier { tree, classes: HashMap::new(), is_hollow: HashMap::new() }
    }

    /// An object that must not be copied as bytes stays where the caller has made it (Itanium C++ ABI 3.1.2.3).
    #[inline]
    pub fn is_passed_by_address(&self, ty: Type) -> bool {
        self.tree.record_of(ty).is_some_and(|class| self.tree.class_is(class, ClassFlags::PASSED_BY_ADDRESS))
    }

    /// The pieces in which a value is returned, or `None` if it goes in memory.
    pub fn result(&mut self, ty: Type) -> Option<Pieces> {
        if self.is_passed_by_address(ty) {
            return None;
        }
        let pieces = self.classify(ty);
        pieces.or_else(|| self.is_hollow(ty).then(Pieces::new))
    }

    /// The pieces in which an argument is passed, if there are `registers` left for them all.
    pub fn argument(&mut self, ty: Type, registers: &mut ArgumentRegisters) -> Option<Pieces> {
        let pieces = self.classify(ty).filter(|pieces| registers.take(&types_of(pieces)));
        pieces.or_else(|| self.is_hollow(ty).then(Pieces::new))
    }

    /// Whether `ty` is nothing but padding. Such a value is never passed in memory, whatever its size.
    pub fn is_hollow(&mut self, ty: Type) -> bool {
        let tree = self.tree;
        match tree.kind(ty) {
            TypeKind::Array(element, length) => length == ArrayLength::Fixed(0) || self.is_hollow(element),
            TypeKind::Record(record) => self.is_hollow.get(&record).copied().unwrap_or_else(|| {
                let mut fields = tree[tree[record].fields].iter().map(|&field| &tree[field]);
                let is_hollow = fields.all(|field| field.is_padding() || self.is_hollow(field.ty))
                    && tree.base_classes(record).all(|(base, _)| self.is_hollow(base.ty));
                self.is_hollow.insert(record, is_hollow);
                is_hollow
            }),
            _ => false,
        }
    }

    fn classify(&mut self, ty: Type) -> Option<Pieces> {
        let tree = self.tree;
        if let Some(scalar) = tree.scalar(ty) {
            return Some(smallvec![Piece::whole(machine_type(scalar), 0)]);
        }
        match tree.kind(ty) {
            TypeKind::Void => Some(Pieces::new()),
            TypeKind::Complex(part) if tree.scalar(part) == Some(Scalar::Float(FloatFormat::Extended)) => {
                Some(smallvec![Piece::whole(ir::Type::F80, 0), Piece::whole(ir::Type::F80, 16)])
            }
            _ => pieces(self.eightbytes(ty, 0), tree.size(ty).min(16) as u8),
        }
    }

    /// What a subobject at `offset` makes of the value's two eightbytes.
    fn eightbytes(&mut self, ty: Type, offset: u64) -> Eightbytes {
        let size = self.tree.size(ty);
        match self.tree.kind(ty) {
            _ if offset + size > 16 => MEMORY,
            _ if size == 0 && offset.is_multiple_of(8) => PADDING,
            TypeKind::Record(record) => self.classes.get(&(record, offset)).copied().unwrap_or_else(|| {
                let classes = self.record(record, offset);
                self.classes.insert((record, offset), classes);
                classes
            }),
            TypeKind::MemberPointer { .. } if size == 16 => [Class::Integer; 2],
            TypeKind::Complex(element) | TypeKind::Array(element, ArrayLength::Fixed(_)) => {
                self.array(element, offset, size)
            }
            TypeKind::Vector(vector) => match size {
                16 => scalar_eightbytes(Scalar::Float(FloatFormat::Quad), offset),
                _ if vector.lanes == 1 && !self.tree.is_integer(vector.element) => MEMORY,
                8 => scalar_eightbytes(Scalar::Float(FloatFormat::Double), offset),
                _ => scalar_eightbytes(Scalar::Unsigned { bytes: size as u8 }, offset),
            },
            _ => self.tree.scalar(ty).map_or(PADDING, |scalar| scalar_eightbytes(scalar, offset)),
        }
    }

    fn record(&mut self, record: RecordId, offset: u64) -> Eightbytes {
        let tree = self.tree;
        let mut classes = PADDING;
        let mut add = |own: Eightbytes| classes = [classes[0].merge(own[0]), classes[1].merge(own[1])];
        for placed in &tree[tree[record].class.layout.bases] {
            add(self.record(placed.base.class, offset + placed.offset));
        }
        for field in tree[tree[record].fields].iter().map(|&field| &tree[field]) {
            add(self.field(field, tree[record].kind, offset + field.offset));
        }
        // The "post merger cleanup": half of a `long double` is of no use, and half of a vector is an ordinary one.
        match classes {
            [Class::X87, Class::X87Up] | [Class::Sse, Class::SseUp] => classes,
            [Class::Memory | Class::X87, _] | [_, Class::Memory | Class::X87Up] => MEMORY,
            [low, Class::SseUp] => [low, Class::Sse],
            _ => classes,
        }
    }

    /// A bit-field in a union, or one that is laid out just as an integer would be, counts as the smallest integer
    /// that holds it, and must be aligned like one.
    fn field(&mut self, field: &Field, kind: RecordKind, offset: u64) -> Eightbytes {
        let Some(bits) = field.bits else { return self.eightbytes(field.ty, offset) };
        let bytes = bits.width.div_ceil(8).next_power_of_two();
        let is_aligned = bits.shift == 0 && field.offset.is_multiple_of(bytes.into());
        let is_plain = bits.width == 8 * bytes && is_aligned && field.align.bytes() >= bytes.into();
        match kind {
            RecordKind::Struct if bits.width == 0 => PADDING,
            RecordKind::Struct if !is_plain => spread(Class::Integer, offset, bits.bytes().into()),
            _ => scalar_eightbytes(Scalar::Unsigned { bytes }, offset),
        }
    }

    /// The first element speaks for all `size` bytes, and for the eightbyte that an array of none stands inside.
    fn array(&mut self, element: Type, offset: u64, size: u64) -> Eightbytes {
        if size == 0 {
            let [class, _] = self.eightbytes(element, offset % 8);
            return spread(class, offset, 1);
        }
        match self.eightbytes(element, offset) {
            [class, Class::None] if offset + self.tree.size(element) <= 8 => spread(class, offset, size),
            classes => classes,
        }
    }
}

fn pieces(classes: Eightbytes, size: u8) -> Option<Pieces> {
    let piece = |(class, offset): (Class, u8)| {
        let bytes = size.saturating_sub(offset).min(8);
        match class {
            Class::None => None,
            Class::Integer => Some(Piece { ty: integer_type(bytes.next_power_of_two().into()), offset, bytes }),
            _ => Some(Piece::whole(if bytes < 8 { ir::Type::F32 } else { ir::Type::F64 }, offset)),
        }
    };
    match classes {
        [Class::Memory, _] | [_, Class::Memory] => None,
        [Class::X87, Class::X87Up] => Some(smallvec![Piece::whole(ir::Type::F80, 0)]),
        [Class::Sse, Class::SseUp] => Some(smallvec![Piece::whole(ir::Type::F128, 0)]),
        _ => Some(classes.into_iter().zip([0, 8]).filter_map(piece).collect()),
    }
}

fn scalar_eightbytes(scalar: Scalar, offset: u64) -> Eightbytes {
    let size = u64::from(scalar.bytes());
    match scalar {
        _ if !offset.is_multiple_of(size) => MEMORY,
        Scalar::Float(FloatFormat::Extended) => [Class::X87, Class::X87Up],
        Scalar::Float(FloatFormat::Quad) => [Class::Sse, Class::SseUp],
        Scalar::Float(_) => spread(Class::Sse, offset, size),
        _ => spread(Class::Integer, offset, size),
    }
}

/// `class` for each eightbyte that holds some of the `size` bytes at `offset`.
fn spread(class: Class, offset: u64, size: u64) -> Eightbytes {
    [offset < 8, offset + size > 8].map(|is_touched| if is_touched { class } else { Class::None })
}
