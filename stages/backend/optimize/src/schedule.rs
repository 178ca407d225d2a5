//! The order in which the passes run over one function.
//!
//! The *early* passes make a function small and plain, which is how its callers want it for inlining. The *late* ones
//! shape it for the machine.

use rcc_ir::{Function, Terminator};
use smallvec::SmallVec;

use crate::analysis::frequency;
use crate::analysis::loops::{Loops, has_loop};
use crate::context::Context;
use crate::edit::{compact, graph};
use crate::passes::*;
use crate::views::Record;
use crate::{Level, Options};

/// Each pass can open the way for others, so some run again while that goes on, up to this many times.
const MOST_ROUNDS: usize = 3;

pub struct Schedule<'a> {
    pub f: &'a mut Function,
    pub cx: Context<'a>,
    options: &'a Options,
    record: Option<&'a mut Record>,
    /// The passes that have found nothing to do since the last change, and so would find nothing again.
    idle: SmallVec<[&'static Pass; 8]>,
}

impl<'a> Schedule<'a> {
    pub fn new(f: &'a mut Function, cx: Context<'a>, record: Option<&'a mut Record>) -> Schedule<'a> {
        Schedule { f, options: cx.program.options, cx, record, idle: SmallVec::new() }
    }

    pub fn early(&mut self) {
        match &self.options.only {
            Some(chosen) => chosen.iter().filter(|&&pass| !is_final(pass)).for_each(|pass| _ = self.apply(pass)),
            None => self.standard_early(),
        }
        self.compact();
    }

    fn standard_early(&mut self) {
        self.run(&[&SROA, &SSA, &SIMPLIFY, &CFG, &DCE]);
        for round in 0..MOST_ROUNDS {
            // Inlining can show where a pointer to a function leads, and so make way for more of itself.
            let has_inlined = self.run(&[&INLINE]);
            if round > 0 && !has_inlined {
                break;
            }
            self.compact();
            if has_inlined {
                self.run(&[&CFG, &SIMPLIFY]);
            }
            if self.run(&[&LIBRARY]) || has_inlined {
                self.run(&[&DCE]);
            }
            self.clean_up();
        }
        self.repeat_at_full_level(&UNROLL);
        self.run(&[&DSE]).then(|| self.run(&[&DCE]));
        self.run(&[&RECURSION]).then(|| self.run(&[&SIMPLIFY, &CFG]));
    }

    /// For a pass that copies code, which then wants folding.
    fn repeat_at_full_level(&mut self, pass: &'static Pass) {
        for _ in 0..MOST_ROUNDS {
            if self.options.level != Level::Full || !self.run(&[pass]) {
                break;
            }
            self.run(&[&SIMPLIFY, &CFG, &DCE]);
            self.compact();
            self.clean_up();
        }
    }

    fn clean_up(&mut self) {
        // A branch that goes away leaves phis with one input, and so new work for `simplify`.
        let mut has_new_shape = true;
        for round in 0..MOST_ROUNDS {
            // A variable whose address was in another one is only free once that one has been promoted.
            let has_promoted = self.run(&[&SROA, &SSA]);
            if round == 0 && has_loop(self.f) {
                self.run(&[&SCCP]);
            }
            let is_stale = self.run(&[&GVN]) || has_promoted || has_new_shape;
            let has_simplified = is_stale && self.run(&[&SIMPLIFY]);
            has_new_shape = is_stale && self.run(&[&CFG]);
            let has_shrunk = self.run(&[&DCE]);
            has_new_shape |= self.options.level == Level::Full && self.run(&[&THREAD]);
            if !has_promoted && !has_simplified && !has_shrunk && !has_new_shape {
                break;
            }
        }
        self.run(&[&CFG]).then(|| self.run(&[&SIMPLIFY]));
    }

    pub fn late(&mut self) {
        if self.options.only.is_none() {
            self.standard_late();
        }
        self.run(&[&TAIL_CALLS]);
        self.give_phis_their_own_edges();
        self.compact();
        if !self.run(&[&LAYOUT]) && !self.is_enabled(&LAYOUT) {
            frequency::estimate(self.f, &self.cx, &Loops::of(self.f));
        }
    }

    fn standard_late(&mut self) {
        self.repeat_at_full_level(&UNFOLD);
        self.run(&[&REMAINDERS]).then(|| self.run(&[&GVN, &SIMPLIFY]));
        let has_loop = has_loop(self.f);
        if has_loop {
            self.run(&[&ROTATE, &SIMPLIFY, &CFG, &LICM, &GVN, &PRE, &SIMPLIFY, &DCE, &CFG]);
        } else if self.run(&[&PRE]) {
            self.run(&[&SIMPLIFY, &DCE, &CFG]);
        }
        self.run(&[&RANGES]).then(|| self.run(&[&CFG, &SIMPLIFY, &DCE]));
        for _ in 0..MOST_ROUNDS {
            if !self.run(&[&SELECT]) {
                break;
            }
            self.run(&[&CFG, &SIMPLIFY, &DCE]);
        }
        if has_loop && self.options.level == Level::Full {
            self.run(&[&VECTORIZE]).then(|| self.run(&[&SIMPLIFY, &CFG, &DCE]));
            self.run(&[&INDUCTION]).then(|| self.run(&[&SIMPLIFY, &DCE, &LICM, &GVN, &DCE]));
            self.run(&[&CFG]);
        }
        self.run(&[&SQRT, &COMPLEX, &CONSTANTS]);
    }

    /// The copies for a phi must run on its edge alone, so they need a block that leads nowhere else.
    fn give_phis_their_own_edges(&mut self) {
        let needs_block = |f: &Function, from, to| {
            let has_choice = matches!(f.blocks[from].terminator, Terminator::Branch { .. } | Terminator::Switch { .. });
            has_choice && !f.phis_of(to).is_empty()
        };
        if self.f.layout.iter().any(|&block| !self.f.phis_of(block).is_empty()) {
            graph::split_edges(self.f, needs_block);
            graph::settle(self.f);
        }
    }

    fn is_enabled(&self, pass: &'static Pass) -> bool {
        !self.options.disabled.contains(&pass) && self.options.only.as_ref().is_none_or(|only| only.contains(&pass))
    }

    /// Gives whether anything changed.
    fn run(&mut self, passes: &[&'static Pass]) -> bool {
        passes.iter().filter(|pass| self.apply(pass)).count() > 0
    }

    fn apply(&mut self, pass: &'static Pass) -> bool {
        // After `longjmp`, control comes back by an edge that no pass can see.
        if !self.is_enabled(pass) || self.f.calls_returns_twice || self.idle.iter().any(|&it| std::ptr::eq(it, pass)) {
            return false;
        }
        let (changes, before) = (self.cx.changes(), self.record.as_ref().map(|_| self.f.clone()));
        let blocks = self.f.layout.len();
        let started = self.options.timeline.start();
        (pass.run)(self.f, &self.cx);
        self.options.timeline.end(started, pass.name, || self.f.name.clone());
        debug_assert_eq!(
            rcc_ir::verify(self.f).map_err(|flaw| format!("`{}` on `{}`: {flaw}", pass.name, self.f.name)),
            Ok(())
        );
        let has_changed = self.cx.changes() > changes;
        // A pass for loops may add preheaders, and then find nothing to do.
        if has_changed || self.f.layout.len() != blocks {
            self.idle.clear();
        } else {
            self.idle.push(pass);
        }
        if let (Some(record), Some(before)) = (&mut self.record, before) {
            record.note(pass, before, self.f, self.cx.take_reasons());
        }
        has_changed
    }

    fn compact(&mut self) {
        let new_ids = compact::values(self.f);
        self.record.iter_mut().for_each(|record| record.follow(&new_ids));
    }
}

/// Other passes would undo the work of these, or be misled by it.
fn is_final(pass: &Pass) -> bool {
    [&TAIL_CALLS, &LAYOUT].contains(&pass)
}
