//! Jump relaxation: every jump starts in its two-byte form, and grows only if its target is out of reach.
//!
//! A jump that grows pushes others' targets further away, so this takes rounds. A short jump spans at most 128
//! bytes, so each round after the first looks only at the neighbours of those that have just grown, and the whole
//! takes linear time.

use rcc_source::Table;
use rcc_x86::{Condition, Encoded, Field, JumpForm, Label, encode_jump};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Jumps {
    #[default]
    Shortest,
    /// `-mrelax-all`
    AlwaysLong,
}

/// A place in code whose jumps have no size yet.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mark {
    /// How many bytes of other instructions come before it.
    bytes: u32,
    /// How many jumps come before it.
    jumps: u32,
}

/// A jump that had to grow.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Growth {
    /// Counted from 1.
    pub round: u32,
    /// Counted from the function's first.
    pub jump: usize,
    pub distance: i32,
}

struct Jump {
    /// Its [`Mark::bytes`].
    at: u32,
    condition: Option<Condition>,
    target: Label,
    form: JumpForm,
    /// From its end to its target, as far as is known.
    distance: i32,
}

const SHORT_REACH: u32 = 128;

pub(crate) struct Relaxer {
    first_form: JumpForm,
    /// All instructions but the jumps.
    bytes: Vec<u8>,
    jumps: Vec<Jump>,
    labels: Table<Label, Mark>,
    /// Instructions that take a label's address.
    references: Vec<(Mark, Field, Label)>,
    /// For each `n`, the size of the first `n` jumps.
    jump_bytes: Vec<u32>,
}

impl Relaxer {
    pub fn new(jumps: Jumps) -> Relaxer {
        let first_form = if jumps == Jumps::Shortest { JumpForm::Short } else { JumpForm::Long };
        let (bytes, jumps, labels, references, jump_bytes) = Default::default();
        Relaxer { first_form, bytes, jumps, labels, references, jump_bytes }
    }

    pub fn begin(&mut self, label_count: usize) {
        self.bytes.clear();
        self.jumps.clear();
        self.references.clear();
        self.labels.reset(label_count, Mark::default());
    }

    #[inline]
    pub fn here(&self) -> Mark {
        Mark { bytes: self.bytes.len() as u32, jumps: self.jumps.len() as u32 }
    }

    #[inline]
    pub fn append(&mut self, inst: &Encoded) {
        inst.append_to(&mut self.bytes);
    }

    #[inline]
    pub fn place(&mut self, label: Label) {
        self.labels[label] = self.here();
    }

    #[inline]
    pub fn jump(&mut self, condition: Option<Condition>, target: Label) {
        self.jumps.push(Jump { at: self.here().bytes, condition, target, form: self.first_form, distance: 0 });
    }

    /// Notes that a field of the next instruction is to hold the distance to `label`.
    pub fn refer(&mut self, field: Field, label: Label) {
        self.references.push((self.here(), field, label));
    }

    /// Settles each jump's size, and gives the code.
    pub fn finish(&mut self, record: Option<&mut Vec<Growth>>) -> Vec<u8> {
        self.measure();
        if self.relax(record) {
            self.measure();
        }
        let mut code = Vec::with_capacity(self.offset(self.here()) as usize + size_of::<u128>());
        let mut copied = 0;
        for jump in &self.jumps {
            code.extend_from_slice(&self.bytes[copied..jump.at as usize]);
            encode_jump(jump.condition, jump.form, jump.distance).append_to(&mut code);
            copied = jump.at as usize;
        }
        code.extend_from_slice(&self.bytes[copied..]);
        for &(start, field, label) in &self.references {
            let at = self.offset(start) + u32::from(field.offset);
            let distance = self.label_offset(label).wrapping_sub(at).wrapping_add_signed(field.addend);
            code[at as usize..][..4].copy_from_slice(&distance.to_le_bytes());
        }
        code
    }

    #[inline]
    pub fn offset(&self, mark: Mark) -> u32 {
        mark.bytes + self.jump_bytes[mark.jumps as usize]
    }

    #[inline]
    pub fn label_offset(&self, label: Label) -> u32 {
        self.offset(self.labels[label])
    }

    /// Works out every offset and distance from the jumps' present sizes.
    fn measure(&mut self) {
        self.jump_bytes.clear();
        self.jump_bytes.push(0);
        self.jump_bytes.extend(self.jumps.iter().scan(0, |total, jump| {
            *total += jump.form.size(jump.condition);
            Some(*total)
        }));
        for index in 0..self.jumps.len() {
            let end = self.jumps[index].at + self.jump_bytes[index + 1];
            self.jumps[index].distance = self.label_offset(self.jumps[index].target).wrapping_sub(end) as i32;
        }
    }

    /// Gives whether any jump grew.
    fn relax(&mut self, mut record: Option<&mut Vec<Growth>>) -> bool {
        let mut suspects: Vec<usize> = (0..self.jumps.len()).collect();
        let mut round = 1;
        loop {
            suspects.retain(|&index| self.jumps[index].grow_if_needed());
            if suspects.is_empty() {
                return round > 1;
            }
            let grown = std::mem::take(&mut suspects);
            if let Some(record) = &mut record {
                record.extend(grown.iter().map(|&jump| Growth { round, jump, distance: self.jumps[jump].distance }));
            }
            grown.into_iter().for_each(|index| self.stretch_over(index, &mut suspects));
            suspects.sort_unstable();
            round += 1;
        }
    }

    /// Lengthens the way of each short jump that passes over the jump `grown`, and adds those to `suspects`.
    fn stretch_over(&mut self, grown: usize, suspects: &mut Vec<usize>) {
        let Jump { at, condition, .. } = self.jumps[grown];
        let growth = (JumpForm::Long.size(condition) - JumpForm::Short.size(condition)) as i32;
        let is_near =
            |&index: &usize| self.jumps[index].at.abs_diff(at) + 2 * index.abs_diff(grown) as u32 <= SHORT_REACH;
        let first = (0..grown).rev().take_while(is_near).last().unwrap_or(grown);
        let last = (grown..self.jumps.len()).take_while(is_near).last().unwrap_or(grown);
        for index in first..=last {
            let jump = &mut self.jumps[index];
            let lands_after = self.labels[jump.target].jumps as usize > grown;
            if jump.form == JumpForm::Short && (index < grown) == lands_after {
                jump.distance += if lands_after { growth } else { -growth };
                suspects.push(index);
            }
        }
    }
}

impl Jump {
    fn grow_if_needed(&mut self) -> bool {
        let must_grow = self.form == JumpForm::Short && i8::try_from(self.distance).is_err();
        if must_grow {
            self.form = JumpForm::Long;
        }
        must_grow
    }
}
