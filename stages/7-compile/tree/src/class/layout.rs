//! Where a class's bases, members and vtable pointer lie (Itanium C++ ABI 2.4).
//!
//! The parts go in this order: the primary base or the vtable pointer, the other bases that are not virtual, the
//! members, and last the virtual bases, which a derived class will place anew.

use rcc_source::List;
use serde::{Deserialize, Serialize};

use super::empty::{EmptySubobjects, Piece};
use crate::*;

/// A direct base that is not virtual, or any virtual base. Either is unique in its class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BaseClass {
    pub class: RecordId,
    pub is_virtual: bool,
}

impl BaseClass {
    pub fn fixed(class: RecordId) -> BaseClass {
        BaseClass { class, is_virtual: false }
    }

    pub fn shared(class: RecordId) -> BaseClass {
        BaseClass { class, is_virtual: true }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PlacedBase {
    pub base: BaseClass,
    /// In a complete object.
    pub offset: u64,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ClassLayout {
    pub bases: List<PlacedBase>,
    /// The base that it shares its vtable pointer with.
    pub primary: Option<BaseClass>,
    /// Without the virtual bases and the tail padding: what it takes as a base.
    pub as_base: Option<Layout>,
    /// Without the tail padding.
    pub data_size: u64,
    /// The size of the largest empty class among itself and its subobjects, or 0.
    pub largest_empty: u64,
}

const VTABLE_POINTER: u64 = 8;

/// A virtual base that some other base has as its primary one, and which so lies inside that.
struct Claim {
    class: RecordId,
    holder: BaseClass,
    offset: u64,
}

/// A class's virtual bases in *inheritance graph order*: depth first, each class before its own bases.
#[derive(Default)]
struct VirtualBases {
    order: Vec<RecordId>,
    claims: Vec<Claim>,
}

impl VirtualBases {
    /// `class` lies at `offset` in `holder`, unless it is the one being laid out.
    fn collect(&mut self, tree: &Tree, class: RecordId, place: Option<(BaseClass, u64)>) {
        if let (Some(BaseClass { class, is_virtual: true }), Some((holder, offset))) =
            (tree[class].class.layout.primary, place)
            && !self.is_claimed(class)
        {
            self.claims.push(Claim { class, holder, offset });
        }
        for (direct, base) in tree.base_classes(class) {
            if direct.is_virtual && !self.order.contains(&base) {
                self.order.push(base);
                self.collect(tree, base, Some((BaseClass::shared(base), 0)));
            } else if !direct.is_virtual && tree.class_is(base, ClassFlags::HAS_VIRTUAL_BASE) {
                let base = BaseClass::fixed(base);
                let further = |(holder, offset)| (holder, offset + tree.offset_of_base(class, base));
                self.collect(tree, base.class, Some(place.map_or((base, 0), further)));
            }
        }
    }

    fn is_claimed(&self, class: RecordId) -> bool {
        self.claims.iter().any(|claim| claim.class == class)
    }

    /// `base`, and the virtual bases that go wherever it does.
    fn travelling_with(&self, base: BaseClass, offset: u64, found: &mut Vec<PlacedBase>) {
        found.push(PlacedBase { base, offset });
        for claim in self.claims.iter().filter(|claim| claim.holder == base) {
            self.travelling_with(BaseClass::shared(claim.class), offset + claim.offset, found);
        }
    }
}

/// A class whose parts are being placed.
struct Plan<'a> {
    tree: &'a Tree,
    class: RecordId,
    request: RecordRequest,
    /// The first bit that no part's data has taken.
    free: u128,
    size: u64,
    align: Align,
    empties: EmptySubobjects<'a>,
    bases: Vec<PlacedBase>,
}

impl Plan<'_> {
    fn data_size(&self) -> u64 {
        u64::try_from(self.free.div_ceil(8)).unwrap_or(u64::MAX)
    }

    fn take(&mut self, end: u128, align: Align) {
        self.free = self.free.max(end);
        (self.size, self.align) = (self.size.max(self.data_size()), self.align.max(align));
    }

    /// The first offset at which `pieces` give no two subobjects of one type the same address. If they are of a class
    /// that may be `overlapping` and is empty, they may lie on top of the rest, at the start.
    fn find_room(&mut self, pieces: &[(Piece, u64)], align: Align, overlapping: Option<RecordId>) -> u64 {
        let is_empty = overlapping.is_some_and(|class| self.tree.class_is(class, ClassFlags::EMPTY));
        let start = self.data_size().checked_next_multiple_of(align.bytes()).unwrap_or(u64::MAX);
        let later = std::iter::successors(Some(start), |offset| offset.checked_add(align.bytes()));
        let offset = is_empty.then_some(0).into_iter().chain(later).find(|&offset| self.empties.admits(pieces, offset));
        let offset = offset.unwrap_or(u64::MAX);
        self.empties.add(pieces, offset);
        offset
    }

    fn add_base(&mut self, base: BaseClass, virtual_bases: &VirtualBases) {
        let (tree, first) = (self.tree, self.bases.len());
        virtual_bases.travelling_with(base, 0, &mut self.bases);
        let pieces: Vec<_> = self.bases[first..].iter().map(|it| (Piece::Base(it.base.class), it.offset)).collect();
        let (Layout { size, align }, is_empty) =
            (tree.layout_as_base(base.class), tree.class_is(base.class, ClassFlags::EMPTY));
        let align = self.request.capped(align);
        let offset = self.find_room(&pieces, align, Some(base.class));
        self.bases[first..].iter_mut().for_each(|placed| placed.offset = placed.offset.saturating_add(offset));
        self.take(if is_empty { 0 } else { 8 * (u128::from(offset) + u128::from(size)) }, align);
        if is_empty {
            self.size = self.size.max(offset.saturating_add(tree.size(tree[base.class].ty)));
        }
    }

    fn add_member(&mut self, member: &MemberRequest) -> Field {
        let tree = self.tree;
        let is_union = tree[self.class].kind == RecordKind::Union;
        let free = if is_union { 0 } else { self.free };
        if let Some(width) = member.width.filter(|&width| u128::from(width) > tree.bits_of(member.ty)) {
            return self.add_oversized(member, width, free);
        }
        let mut field = tree.place(self.class, member, free, &self.request);
        let overlapping = tree.record_of(member.ty).filter(|_| member.may_overlap && !is_union);
        let is_empty = overlapping.is_some_and(|class| tree.class_is(class, ClassFlags::EMPTY));
        if !is_union && tree.largest_empty(member.ty) > 0 {
            field.offset = self.find_room(&[(Piece::Object(member.ty), 0)], field.align, overlapping);
        }
        let end = match overlapping {
            Some(_) if is_empty => {
                self.size = self.size.max(field.offset.saturating_add(tree.size(member.ty)));
                0
            }
            Some(class) => 8 * (u128::from(field.offset) + u128::from(tree.data_size(class))),
            None => tree.bits_taken(&field).end,
        };
        self.take(end, if field.is_padding() { Align::BYTE } else { field.align });
        field
    }

    /// A bit-field that is wider than its type is aligned like the widest integer that it could hold. The extra bits
    /// are padding.
    fn add_oversized(&mut self, member: &MemberRequest, width: u8, free: u128) -> Field {
        let whole = MemberRequest { width: None, align: Align::new(1 << (width / 8).ilog2()), ..*member };
        let field = self.tree.place(self.class, &whole, free, &self.request);
        self.take(8 * u128::from(field.offset) + u128::from(width), field.align);
        Field { bits: Some(Bits { shift: 0, width: self.tree.bits_of(member.ty) as u8 }), ..field }
    }
}

impl Tree {
    /// Completes a class whose bases, flags and virtual functions are known, by giving each field its place.
    pub fn lay_out_class(&mut self, class: RecordId, members: &[(FieldId, MemberRequest)], request: RecordRequest) {
        let mut virtual_bases = VirtualBases::default();
        virtual_bases.collect(self, class, None);
        let primary = self.choose_primary(class, &virtual_bases);
        virtual_bases.claims.retain(|claim| Some(BaseClass::shared(claim.class)) != primary);
        let part_types =
            self[self[class].class.bases].iter().map(|base| base.ty).chain(members.iter().map(|(_, it)| it.ty));
        let largest_empty = part_types.map(|ty| self.largest_empty(ty)).max().unwrap_or(0);

        let (align, empties) = (request.align.unwrap_or(Align::BYTE), EmptySubobjects::new(self, largest_empty));
        let mut plan = Plan { tree: self, class, request, free: 0, size: 0, align, empties, bases: Vec::new() };
        match primary {
            Some(primary) => plan.add_base(primary, &virtual_bases),
            None if self.is_dynamic(class) && request.packing == Packing::Packed => plan.take(64, Align::BYTE),
            None if self.is_dynamic(class) => plan.take(64, request.capped(self.align(Type::SIZE))),
            None => {}
        }
        let fixed =
            self.base_classes(class).filter(|(direct, _)| !direct.is_virtual).map(|(_, base)| BaseClass::fixed(base));
        fixed.filter(|&base| Some(base) != primary).for_each(|base| plan.add_base(base, &virtual_bases));
        let fields: Vec<Field> = members.iter().map(|(_, member)| plan.add_member(member)).collect();
        let as_base = Layout { size: plan.size, align: plan.align };
        plan.take(8 * u128::from(plan.data_size()), Align::BYTE);
        let shared = virtual_bases
            .order
            .iter()
            .filter(|&&base| !virtual_bases.is_claimed(base))
            .map(|&base| BaseClass::shared(base));
        shared.filter(|&base| Some(base) != primary).for_each(|base| plan.add_base(base, &virtual_bases));

        let is_empty = self.class_is(class, ClassFlags::EMPTY);
        let ends = fields
            .iter()
            .filter(|field| field.bits.is_none())
            .map(|field| field.offset.saturating_add(self.size(field.ty)));
        let size = ends.fold(plan.size.max(is_empty.into()), u64::max).checked_next_multiple_of(plan.align.bytes());
        let whole = Layout { size: size.unwrap_or(u64::MAX), align: plan.align };
        let keeps_padding = self.class_is(class, ClassFlags::POD_FOR_LAYOUT) && !is_empty;
        let (as_base, data_size) = if keeps_padding { (whole, whole.size) } else { (as_base, plan.data_size()) };
        let bases = plan.bases;
        let bases = self.placed_bases.add(bases);
        let largest_empty = if is_empty { whole.size } else { largest_empty };
        self.records[class].class.layout =
            ClassLayout { bases, primary, as_base: Some(as_base), data_size, largest_empty };
        self.records[class].layout = Some(whole);
        self.records[class].fields = self.field_lists.add(members.iter().map(|&(id, _)| id));
        for (&(id, MemberRequest { may_overlap, .. }), Field { offset, align, placement, bits, .. }) in
            members.iter().zip(fields)
        {
            self.fields[id] = Field { offset, align, placement, bits, may_overlap, ..self.fields[id] };
        }
    }

    /// The first dynamic base that is not virtual. Failing that, a virtual one that has nothing but a vtable pointer,
    /// and at best one that no other base shares that with.
    fn choose_primary(&self, class: RecordId, virtual_bases: &VirtualBases) -> Option<BaseClass> {
        let fixed = self.base_classes(class).find(|&(direct, base)| !direct.is_virtual && self.is_dynamic(base));
        let is_nearly_empty =
            |&base: &RecordId| self.is_dynamic(base) && self.layout_as_base(base).size == VTABLE_POINTER;
        let shared = virtual_bases.order.iter().copied().filter(is_nearly_empty);
        let shared = shared.min_by_key(|&base| virtual_bases.is_claimed(base));
        fixed.map(|(_, base)| BaseClass::fixed(base)).or(shared.map(BaseClass::shared))
    }

    /// Where `base` lies in a complete object of `class`, once that is laid out.
    pub fn offset_of_base(&self, class: RecordId, base: BaseClass) -> u64 {
        self[self[class].class.layout.bases].iter().find(|placed| placed.base == base).map_or(0, |placed| placed.offset)
    }

    /// What a class takes as a base of another.
    pub fn layout_as_base(&self, class: RecordId) -> Layout {
        self[class].class.layout.as_base.or(self[class].layout).unwrap_or(Layout { size: 0, align: Align::BYTE })
    }

    /// The bytes that a copy of a class may write. Another object may lie in the padding after them.
    pub fn data_size(&self, class: RecordId) -> u64 {
        match self[class].class.layout {
            _ if self.class_is(class, ClassFlags::EMPTY) => 0,
            ClassLayout { as_base: Some(as_base), data_size, .. } => data_size.max(as_base.size),
            _ => self.size(self[class].ty),
        }
    }
}
