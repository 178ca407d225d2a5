//! Gives each tail its size, and then each section its bytes.
//!
//! A jump starts in its two-byte form and grows if its target is out of reach. That moves other targets, and changes
//! the padding before aligned labels, so the sizes are worked out round by round until none changes.

use object::elf;
use rcc_diagnostics::limits;
use rcc_source::Span;

use crate::Outcome;
use crate::assembler::Assembler;
use crate::expression::{Expr, Modifier};
use crate::fixup::{Fixup, Use};
use crate::section::{Position, SectionId, Tail, padding};
use crate::symbol::Binding;

pub const SHORT_JUMP: u64 = 2;
/// After these, every jump is made long, so that no chain of jumps can make the work quadratic.
const PATIENT_ROUNDS: u32 = 24;
const MOST_ROUNDS: u32 = 48;
/// The half of the address space that a program may use.
const LARGEST_SECTION: u64 = 1 << 47;

/// The instructions of 1 to 8 bytes that do nothing (Intel SDM volume 2, NOP).
const NOPS: [&[u8]; 8] = [
    b"\x90",
    b"\x66\x90",
    b"\x0f\x1f\0",
    b"\x0f\x1f\x40\0",
    b"\x0f\x1f\x44\0\0",
    b"\x66\x0f\x1f\x44\0\0",
    b"\x0f\x1f\x80\0\0\0\0",
    b"\x0f\x1f\x84\0\0\0\0\0",
];

type Located<T> = Result<T, (Span, String)>;

impl Assembler<'_> {
    pub fn lay_out(&mut self) {
        (self.sections.is_laid_out, self.sections.filled) = (true, 0);
        let outcome = self.relax().and_then(|()| self.sections.table.ids().try_for_each(|id| self.fill(id)));
        if let Err((span, message)) = outcome {
            self.fail(span, message);
        }
    }

    fn relax(&mut self) -> Located<()> {
        let mut restless = Span::NONE;
        for round in 0..MOST_ROUNDS {
            let mut is_settled = round > 0;
            for section in self.sections.table.ids() {
                if let Some(span) = self.resize(section, round)? {
                    (is_settled, restless) = (false, span);
                }
            }
            if is_settled {
                return Ok(());
            }
        }
        Err((restless, "the size of this depends on itself".into()))
    }

    /// One round for one section. Gives a tail that changed, if any did.
    fn resize(&mut self, section: SectionId, round: u32) -> Located<Option<Span>> {
        let (mut sizes, mut end) = (Vec::new(), 0);
        for (index, fragment) in self.sections.table[section].fragments.iter().enumerate() {
            let Some((tail, span)) = &fragment.tail else { break };
            let at = Position { section, fragment: index, offset: fragment.bytes.len() };
            end += fragment.bytes.len() as u64;
            let size = match *tail {
                Tail::Align { to, most, .. } => padding(end, to, most),
                Tail::Space { ref count, has_fixed_end, .. } => {
                    let count = self.constant(count).map_err(|message| (*span, message))?;
                    // The count comes from the last round's places, and this round may have moved its start.
                    let moved = end.wrapping_sub(fragment.offset + fragment.bytes.len() as u64) as i64;
                    let is_stale = has_fixed_end && !matches!(tail, Tail::Space { count: Expr::Number(_), .. });
                    count.saturating_sub(if is_stale { moved } else { 0 }).max(0) as u64
                }
                _ => self.tail_size(tail, at, fragment.tail_size, round).map_err(|message| (*span, message))?,
            };
            end += size;
            if end > LARGEST_SECTION {
                return Err((*span, "this passes the limit of the machine's address space, 128 TiB".into()));
            }
            sizes.push((size, end, *span));
        }
        let (fragments, mut changed) = (&mut self.sections.table[section].fragments, None);
        for (index, (size, end, span)) in sizes.into_iter().enumerate() {
            if std::mem::replace(&mut fragments[index].tail_size, size) != size {
                (fragments[index].round, changed) = (round, Some(span));
            }
            fragments[index + 1].offset = end;
        }
        Ok(changed)
    }

    /// Round 0 gives each tail its least size, since no address is known yet.
    fn tail_size(&self, tail: &Tail, at: Position, before: u64, round: u32) -> Outcome<u64> {
        Ok(match tail {
            Tail::Jump { condition, target } => {
                let is_near = |distance: i64| round == 0 || i8::try_from(distance - SHORT_JUMP as i64).is_ok();
                let may_be_short = before <= SHORT_JUMP && round < PATIENT_ROUNDS && !self.options.has_only_long_jumps;
                let is_short = may_be_short && self.jump_distance(target, at)?.is_some_and(is_near);
                if is_short { SHORT_JUMP } else { 5 + u64::from(condition.is_some()) }
            }
            Tail::Leb128 { .. } if round == 0 => 1,
            Tail::Leb128 { value, form } => form.encode(self.constant(value)?, before).len() as u64,
            Tail::Align { .. } | Tail::Space { .. } => before,
        })
    }

    /// From `at` to a target in the same section that the linker cannot replace.
    fn jump_distance(&self, target: &Expr, at: Position) -> Outcome<Option<i64>> {
        let value = self.evaluate(target)?;
        let is_fixed = |&symbol: &_| match self.symbols[symbol].binding {
            Binding::Unstated | Binding::Local => true,
            binding => binding == Binding::Global && value.modifier == Modifier::None,
        };
        let place = value.plus.filter(is_fixed).filter(|_| value.minus.is_none()).and_then(|it| self.place_of(it));
        let distance = |(label, offset): (_, i64)| {
            Some(self.sections.distance(at, label)? + offset.wrapping_add(value.number) % (1 << 48))
        };
        Ok(place.and_then(distance))
    }

    /// Joins the fragments of a section into its bytes.
    pub fn fill(&mut self, id: SectionId) -> Located<()> {
        let section = &self.sections.table[id];
        for (tail, span) in section.fragments.iter().filter_map(|fragment| fragment.tail.as_ref()) {
            if let Tail::Space { count, has_fixed_end, .. } = tail
                && self.constant(count).is_ok_and(|count| count < 0)
            {
                let flaw = if *has_fixed_end { "`.org` cannot go backward" } else { "a size cannot be negative" };
                return Err((*span, flaw.into()));
            }
        }
        if section.kind == elf::SHT_NOBITS {
            return Ok(());
        }
        let (mut bytes, mut fixups) = (Vec::new(), Vec::new());

        for (index, fragment) in section.fragments.iter().enumerate() {
            bytes.extend_from_slice(&fragment.bytes);
            let Some((tail, span)) = &fragment.tail else { continue };
            let (at, size) =
                (Position { section: id, fragment: index, offset: fragment.bytes.len() }, fragment.tail_size);
            if self.sections.filled + bytes.len() as u64 + size > limits::INITIALIZED_DATA {
                return Err((
                    *span,
                    format!("this passes the limit of {} GiB of data", limits::INITIALIZED_DATA >> 30),
                ));
            }
            match tail {
                Tail::Align { fill: None, .. } if section.has(elf::SHF_EXECINSTR) => {
                    (0..size / 8).for_each(|_| bytes.extend(NOPS[7]));
                    bytes.extend((size as usize % 8).checked_sub(1).map_or(&[][..], |index| NOPS[index]));
                }
                Tail::Align { fill, .. } => bytes.resize(bytes.len() + size as usize, fill.unwrap_or(0)),
                Tail::Space { fill, .. } => bytes.resize(bytes.len() + size as usize, *fill),
                Tail::Leb128 { value, form } => {
                    bytes.extend(form.encode(self.constant(value).map_err(|message| (*span, message))?, size));
                }
                Tail::Jump { condition, target } => {
                    let known = self.jump_distance(target, at).map_err(|message| (*span, message))?;
                    bytes.extend(jump(*condition, size, known.map_or(0, |distance| distance - size as i64)));
                    let at = Position { offset: at.offset + size as usize - 4.min(size as usize), ..at };
                    let fixup = || Fixup { at, size: 4, value: target.clone(), used: Use::Branch, span: *span };
                    fixups.extend(known.is_none().then(fixup));
                }
            }
        }
        self.sections.filled += bytes.len() as u64;
        let section = &mut self.sections.table[id];
        section.bytes = bytes;
        section.fixups.append(&mut fixups);
        Ok(())
    }
}

/// A jump of `size` bytes, to `distance` bytes after its end.
fn jump(condition: Option<u8>, size: u64, distance: i64) -> Vec<u8> {
    let far = (distance as i32).to_le_bytes();
    match (condition, size) {
        (None, SHORT_JUMP) => vec![0xeb, distance as u8],
        (Some(condition), SHORT_JUMP) => vec![0x70 + condition, distance as u8],
        (None, _) => [&[0xe9][..], &far].concat(),
        (Some(condition), _) => [&[0x0f, 0x80 + condition][..], &far].concat(),
    }
}
