//! Which registers, if any, carry a value of each type (psABI 3.2.3).

use rcc_ir::{self as ir, Access, Address, ArgumentRegisters, Value};
use rcc_tree::{ArrayLength, Bits, FloatFormat, RecordId, Scalar, Tree, Type, TypeKind};
use smallvec::{SmallVec, smallvec};

use crate::function::Lowerer;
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

/// The part of a value that travels in one register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub ty: ir::Type,
    pub offset: u8,
    /// Less than the size of `ty` at the end of a structure of, say, three bytes.
    bytes: u8,
}

impl Piece {
    fn whole(ty: ir::Type, offset: u8) -> Piece {
        Piece { ty, offset, bytes: ty.size() as u8 }
    }

    /// The bits to access, if they are not a whole machine type.
    fn odd_bits(self) -> Option<Bits> {
        (u32::from(self.bytes) < self.ty.size()).then_some(Bits { shift: 0, width: 8 * self.bytes })
    }
}

pub type Pieces = SmallVec<[Piece; 2]>;

pub fn types_of(pieces: &[Piece]) -> SmallVec<[ir::Type; 2]> {
    pieces.iter().map(|piece| piece.ty).collect()
}

/// The pieces in which a value is returned, or `None` if it goes in memory. An empty structure has no pieces.
pub fn classify(tree: &Tree, ty: Type) -> Option<Pieces> {
    if let Some(scalar) = tree.scalar(ty) {
        return Some(smallvec![Piece::whole(machine_type(scalar), 0)]);
    }
    let size = tree.size(ty);
    match tree.kind(ty) {
        TypeKind::Void => Some(Pieces::new()),
        TypeKind::Complex(part) if tree.scalar(part) == Some(Scalar::Float(FloatFormat::Extended)) => {
            Some(smallvec![Piece::whole(ir::Type::F80, 0), Piece::whole(ir::Type::F80, 16)])
        }
        _ if size > 16 => None,
        _ => pieces(eightbytes(tree, ty, 0), size as u8),
    }
}

/// The pieces in which an argument is passed, if there are `registers` left for them all.
pub fn classify_argument(tree: &Tree, ty: Type, registers: &mut ArgumentRegisters) -> Option<Pieces> {
    classify(tree, ty).filter(|pieces| registers.take(&types_of(pieces)))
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
        MEMORY => None,
        [Class::X87, Class::X87Up] => Some(smallvec![Piece::whole(ir::Type::F80, 0)]),
        [Class::Sse, Class::SseUp] => Some(smallvec![Piece::whole(ir::Type::F128, 0)]),
        _ => Some(classes.into_iter().zip([0, 8]).filter_map(piece).collect()),
    }
}

/// What a subobject at `offset` makes of the eightbytes of a value of at most 16 bytes.
fn eightbytes(tree: &Tree, ty: Type, offset: u64) -> Eightbytes {
    match tree.kind(ty) {
        TypeKind::Record(record) => record_eightbytes(tree, record, offset),
        TypeKind::Complex(part) => repeated(tree, part, offset, tree.size(ty)),
        TypeKind::Array(element, ArrayLength::Fixed(_)) => repeated(tree, element, offset, tree.size(ty)),
        _ => tree.scalar(ty).map_or(PADDING, |scalar| scalar_eightbytes(scalar, offset)),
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

fn record_eightbytes(tree: &Tree, record: RecordId, offset: u64) -> Eightbytes {
    let mut classes = PADDING;
    for field in tree[tree[record].fields].iter().map(|&field| &tree[field]) {
        let own = match field.bits {
            Some(Bits { width: 0, .. }) => PADDING,
            Some(bits) => spread(Class::Integer, offset + field.offset, bits.bytes().into()),
            None => eightbytes(tree, field.ty, offset + field.offset),
        };
        classes = [classes[0].merge(own[0]), classes[1].merge(own[1])];
    }
    // The "post merger cleanup": half of a `long double` is of no use, and half of a vector is an ordinary one.
    match classes {
        [Class::X87, Class::X87Up] | [Class::Sse, Class::SseUp] => classes,
        [Class::Memory | Class::X87, _] | [_, Class::Memory | Class::X87Up] => MEMORY,
        [low, Class::SseUp] => [low, Class::Sse],
        _ => classes,
    }
}

/// An array of `size` bytes. As in GCC, its first element speaks for all of them.
fn repeated(tree: &Tree, element: Type, offset: u64, size: u64) -> Eightbytes {
    if size == 0 {
        return PADDING;
    }
    match eightbytes(tree, element, offset) {
        [class, Class::None] if tree.size(element) < size => spread(class, offset, size),
        classes => classes,
    }
}

/// `class` for each eightbyte that holds some of the `size` bytes at `offset`.
fn spread(class: Class, offset: u64, size: u64) -> Eightbytes {
    [offset < 8, offset + size > 8].map(|is_touched| if is_touched { class } else { Class::None })
}

impl Lowerer<'_> {
    pub(super) fn load_piece(&mut self, object: Address, piece: Piece) -> Value {
        let address = object.plus(piece.offset.into());
        match piece.odd_bits() {
            Some(bits) => {
                self.load_bits(address, bits, Scalar::Unsigned { bytes: piece.ty.size() as u8 }, Access::Plain)
            }
            None => self.b.load(piece.ty, address, Access::Plain),
        }
    }

    pub(super) fn store_piece(&mut self, object: Address, piece: Piece, value: Value) {
        let address = object.plus(piece.offset.into());
        match piece.odd_bits() {
            Some(bits) => self.store_bits(address, bits, value, Access::Plain),
            None => self.b.store(address, value, Access::Plain),
        }
    }
}
