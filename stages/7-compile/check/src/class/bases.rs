//! What a class may derive from ([class.derived], [class.mi]).

use foldhash::HashSet;
use rcc_diagnostics::limits;
use rcc_tree::*;
use smallvec::SmallVec;

use crate::{Checker, kinds};

impl Checker<'_> {
    /// Gives `class` those of its bases that are allowed, and what it is because of them.
    pub(super) fn attach_bases(&mut self, class: RecordId, written: &[Base]) {
        let mut bases: SmallVec<[Base; 4]> = SmallVec::new();
        let (mut seen, mut subobjects) = (HashSet::default(), 0);
        for &base in written {
            let base = Base { ty: base.ty.unqualified(), ..base };
            self.require_expanded(Argument::Type(base.ty), base.span);
            let is_repeated = written.len() > 1 && !seen.insert(self.tree.types.canonical(base.ty).unqualified());
            if !self.is_allowed_base(class, base, is_repeated) {
                continue;
            }
            subobjects += self.placed_subobjects(base);
            if subobjects > limits::BASE_SUBOBJECTS {
                let message =
                    format!("this class has too many base subobjects: the limit is {}", limits::BASE_SUBOBJECTS);
                return self.report(kinds::TYPE_LIMIT.at(base.span, message));
            }
            bases.push(base);
        }
        self.tree.records[class].class.placed_subobjects = subobjects;
        self.tree.records[class].class.bases = self.tree.bases.add(bases);
        let inherited = ClassFlags::POLYMORPHIC | ClassFlags::HAS_VIRTUAL_BASE;
        let flags = self.tree.base_classes(class).map(|(base, id)| match base.is_virtual {
            true => self.tree[id].class.flags | ClassFlags::HAS_VIRTUAL_BASE,
            false => self.tree[id].class.flags,
        });
        let flags: ClassFlags = flags.collect();
        self.tree.records[class].class.flags |= flags & inherited;
    }

    fn placed_subobjects(&self, base: Base) -> u32 {
        let Some(class) = self.tree.record_of(base.ty).filter(|_| !base.is_virtual) else { return 0 };
        let Class { placed_subobjects, layout, .. } = self.tree[class].class;
        if self.tree.is_dynamic(class) || layout.largest_empty > 0 { placed_subobjects + 1 } else { 0 }
    }

    fn is_allowed_base(&mut self, class: RecordId, Base { ty, span, .. }: Base, is_repeated: bool) -> bool {
        let problem = match self.tree.record_of(ty) {
            _ if self.tree.is_error(ty) => return false,
            _ if self.tree[class].kind == RecordKind::Union => "cannot be a base of a union, since a union has none",
            _ if self.tree.is_dependent(ty) => return true,
            None => "is no class, so it cannot be a base",
            Some(_) if !self.require_complete(ty, span, "this base") => return false,
            Some(base) if self.tree[base].kind == RecordKind::Union => "is a union, so it cannot be a base",
            Some(base) if self.tree.class_is(base, ClassFlags::FINAL) => "is `final`, so it cannot be a base",
            Some(_) if is_repeated => "is already a direct base",
            Some(_) => return true,
        };
        self.report(kinds::BAD_BASE.at(span, format!("{} {problem}", self.quoted(ty))));
        false
    }

    /// Each class that `class` derives from, once, with the nearer ones first.
    pub(super) fn all_bases(&self, class: RecordId) -> SmallVec<[RecordId; 8]> {
        let mut bases: SmallVec<[RecordId; 8]> = self.tree.base_classes(class).map(|(_, base)| base).collect();
        let (mut next, mut seen) = (0, HashSet::default());
        while let Some(&derived) = bases.get(next) {
            next += 1;
            // A single line of bases never meets a class twice.
            let is_single_line = seen.is_empty() && bases.len() == next;
            if !is_single_line && seen.is_empty() {
                seen.extend(bases.iter().copied());
            }
            bases.extend(
                self.tree.base_classes(derived).map(|(_, base)| base).filter(|&it| is_single_line || seen.insert(it)),
            );
        }
        bases
    }

    pub(super) fn is_or_derives_from(&self, derived: RecordId, base: RecordId) -> bool {
        derived == base || self.tree.is_base_of(base, derived)
    }
}
