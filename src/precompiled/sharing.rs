//! `-fpch-codegen` and `-fpch-debuginfo`: what one object, made from the precompiled header, holds for all its users.

use rcc_parse::Checker;
use rcc_tree::{ClassFlags, Declared, Definition, Emission, GlobalId, Linkage, Provenance, RecordId, Traits, Tree};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Sharing {
    pub functions: Vec<GlobalId>,
    pub classes: Vec<RecordId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// The unit is the precompiled header alone.
    Header,
    User,
}

pub struct Share {
    pub sharing: Sharing,
    pub side: Side,
}

impl Sharing {
    pub fn choose(checker: &mut Checker, options: &super::Options) -> Sharing {
        let (tree, names) = (&checker.tree, &checker.unit.names);
        let has_body = |&id: &GlobalId| {
            let global = &tree[id];
            let is_real = matches!(global.definition, Definition::Function(_))
                && global.identity.provenance != Provenance::Pattern;
            is_real && global.linkage == Linkage::External && !global.traits.contains(Traits::ALWAYS_INLINE)
        };
        let functions =
            tree.globals.ids().filter(|_| options.shares_code && checker.unit.dialect.is_cxx()).filter(has_body);
        let is_real =
            |&id: &RecordId| tree[id].tag.is_some() && tree[id].layout.is_some() && !tree.is_dependent(tree[id].ty);
        Sharing {
            functions: functions.filter(|&id| rcc_lower::has_public_name(tree, names, id)).collect(),
            classes: tree.records.ids().filter(|_| options.shares_types).filter(is_real).collect(),
        }
    }
}

impl Share {
    /// Changes what the finished `tree` says about which object holds what.
    pub fn apply(&self, tree: &mut Tree) {
        let (emission, flag) = match self.side {
            Side::Header => (Emission::AlwaysShared, ClassFlags::DESCRIBED_FOR_HEADER),
            Side::User => (Emission::Never, ClassFlags::DESCRIBED_BY_HEADER),
        };
        if self.side == Side::Header {
            leave_to_users(tree);
        }
        for &id in &self.sharing.functions {
            if tree[id].emission == Emission::Shared {
                tree.globals[id].emission = emission;
            }
        }
        self.sharing.classes.iter().for_each(|&id| tree.records[id].class.flags |= flag);
    }
}

/// A definition that is not inline belongs to whichever unit includes the header, as it would without precompiling.
fn leave_to_users(tree: &mut Tree) {
    tree.items.retain(|item| !matches!(item.declared, Declared::Assembly(_)));
    for id in tree.globals.ids() {
        let global = &mut tree.globals[id];
        if global.emission == Emission::Always {
            global.emission = if global.linkage == Linkage::External { Emission::Never } else { Emission::IfUsed };
        }
    }
}
