//! Where each argument can be found, line by line, in optimized code.
//!
//! It follows the finished instructions: a copy adds a place that holds the argument, any other write takes one away, and
//! where paths meet only the places that they agree on are left. So no pass and no allocator has to keep track.

use rcc_source::Table;
use rcc_x86::{Alu, Base, Inst, Label, Mem, Opcode, Operand, Reg, RegSet, Size};

use crate::frame::Frame;
use crate::{Line, MachineFunction, SlotPlace, Step};

/// These keep the time in step with the function. Past either, an argument has no trail.
const MOST_ARGUMENTS: usize = 16;
const MOST_ROUNDS: usize = 12;
/// No instruction writes more bytes at once, but for those that take their address from a register.
const WIDEST_WRITE: i32 = 16;

/// An argument of at most eight bytes, as the function receives it.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    /// Its index among the function's parameters.
    pub parameter: usize,
    pub place: SlotPlace,
    pub size: Size,
}

pub struct Trail {
    /// Its index among the function's parameters.
    pub parameter: usize,
    /// Where it is before the first line.
    pub start: SlotPlace,
    /// Each line after which it is somewhere else, which may be nowhere.
    pub moves: Vec<(usize, SlotPlace)>,
}

/// A set with a bit for each register, and then one for each of the [`Tracker::cells`].
type Places = u64;
/// What is assumed of code that no path has reached yet.
const UNREACHED: Places = !0;
const MOST_CELLS: usize = Places::BITS as usize - Reg::REAL_COUNT;

#[derive(Clone, Copy, Default)]
struct Effect {
    overwrites: Places,
    /// What it overwrites gets so many bytes from there.
    copies: Option<(Places, Size)>,
}

struct Tracker<'a> {
    machine: &'a MachineFunction,
    base: Mem,
    /// Offsets of eight bytes in the frame that no pointer of the program's can reach.
    cells: Vec<i32>,
    /// Where a jump to a computed address may lead.
    computed: Vec<Label>,
}

pub(crate) fn trails(machine: &MachineFunction, frame: &Frame, addressed: &[Label]) -> Vec<Trail> {
    let arrivals = &frame.arrivals[..frame.arrivals.len().min(MOST_ARGUMENTS)];
    let on_stack = arrivals.iter().filter_map(|it| if let SlotPlace::Frame(at) = it.place { Some(at) } else { None });
    let tracker = Tracker {
        machine,
        base: frame.base(),
        cells: on_stack.chain(frame.temporaries.iter().copied()).take(MOST_CELLS).collect(),
        computed: machine.jump_tables.iter().flatten().chain(addressed).copied().collect(),
    };
    let effect = |line: &Line| if let Step::Inst(inst) = line.step { tracker.effect(inst) } else { Effect::default() };
    let effects: Vec<_> = machine.lines.iter().map(effect).collect();
    arrivals.iter().filter_map(|&arrival| tracker.follow(arrival, &effects)).collect()
}

impl Tracker<'_> {
    fn follow(&self, arrival: Arrival, effects: &[Effect]) -> Option<Trail> {
        let mut at_labels: Table<Label, Places> = vec![UNREACHED; self.machine.label_count].into();
        (0..MOST_ROUNDS).find_map(|_| {
            let before = at_labels.clone();
            let moves = self.walk(arrival, effects, &mut at_labels);
            (at_labels.rows() == before.rows()).then_some(Trail {
                parameter: arrival.parameter,
                start: arrival.place,
                moves,
            })
        })
    }

    /// Goes through the lines once. The moves are right if that has taught it nothing new about the labels.
    fn walk(
        &self,
        arrival: Arrival,
        effects: &[Effect],
        at_labels: &mut Table<Label, Places>,
    ) -> Vec<(usize, SlotPlace)> {
        let (mut holders, mut at_computed_jumps) = (self.set_of(arrival.place), UNREACHED);
        let (mut chosen, mut moves) = (holders, Vec::new());
        for (index, (line, effect)) in self.machine.lines.iter().zip(effects).enumerate() {
            if let Step::Label(label) = line.step {
                holders &= at_labels[label];
            } else if holders != UNREACHED {
                let is_copied = effect.copies.is_some_and(|(from, size)| holders & from != 0 && size >= arrival.size);
                holders = if is_copied { holders | effect.overwrites } else { holders & !effect.overwrites };
            }
            if holders != UNREACHED && holders & chosen == 0 && holders != chosen {
                // The cells, and the registers with high numbers, tend to keep a value longest.
                chosen = holders.checked_ilog2().map_or(0, |highest| 1 << highest);
                moves.push((index, self.place_of(chosen)));
            }
            match (line.target(), line.step) {
                (Some(label), _) => at_labels[label] &= holders,
                (None, Step::Inst(Inst { opcode: Opcode::Jmp, .. })) => at_computed_jumps &= holders,
                _ => {}
            }
            if line.never_goes_on() {
                holders = UNREACHED;
            }
        }
        self.computed.iter().for_each(|&label| at_labels[label] &= at_computed_jumps);
        moves
    }

    fn effect(&self, inst: Inst) -> Effect {
        let mut overwrites = self.registers(inst.survey().0.writes);
        let written = match (inst.opcode, inst.operands) {
            (Opcode::Alu(Alu::Cmp) | Opcode::Test | Opcode::Call | Opcode::Jmp, _) => None,
            (Opcode::Lea, [_, lent]) => self.offset_of(lent).map(|start| start..start + WIDEST_WRITE),
            (_, [target, _]) => self.offset_of(target).map(|start| start..start + bytes_of(inst.size)),
        };
        for (index, &cell) in self.cells.iter().enumerate() {
            let is_hit = written.as_ref().is_some_and(|it| it.start < cell + 8 && cell < it.end);
            overwrites |= Places::from(is_hit) << (Reg::REAL_COUNT + index);
        }
        let size = match inst.opcode {
            Opcode::Mov | Opcode::MovFloat | Opcode::MovBits => Some(inst.size),
            Opcode::Movzx(from) | Opcode::Movsx(from) => Some(from),
            _ => None,
        };
        let [to, from] = inst.operands.map(|operand| match operand {
            Operand::Reg(reg) => self.set_of(SlotPlace::Register(reg)),
            _ => self.offset_of(operand).map_or(0, |offset| self.set_of(SlotPlace::Frame(offset))),
        });
        Effect { overwrites, copies: size.filter(|_| to == overwrites).map(|size| (from, size)) }
    }

    /// From where the frame pointer is, or would be.
    fn offset_of(&self, operand: Operand) -> Option<i32> {
        let Operand::Mem(Mem { base: base @ Base::Reg(_), index: None, displacement, .. }) = operand else {
            return None;
        };
        (base == self.base.base)
            .then(|| displacement.checked_sub(self.base.displacement))?
            .filter(|it| it.checked_add(WIDEST_WRITE).is_some())
    }

    fn registers(&self, set: RegSet) -> Places {
        set.iter().map(|reg| self.set_of(SlotPlace::Register(reg))).sum()
    }

    fn set_of(&self, place: SlotPlace) -> Places {
        let bit = match place {
            SlotPlace::Register(reg) => Some(reg.index()),
            SlotPlace::Frame(offset) => self.cells.iter().position(|&it| it == offset).map(|it| Reg::REAL_COUNT + it),
            SlotPlace::Unused | SlotPlace::Realigned(_) => None,
        };
        bit.map_or(0, |bit| 1 << bit)
    }

    /// `set` has at most one.
    fn place_of(&self, set: Places) -> SlotPlace {
        match set.checked_ilog2().map(|bit| bit as usize) {
            None => SlotPlace::Unused,
            Some(bit @ ..Reg::REAL_COUNT) => SlotPlace::Register(Reg::at(bit)),
            Some(bit) => SlotPlace::Frame(self.cells[bit - Reg::REAL_COUNT]),
        }
    }
}

/// At least as many as an instruction of this size stores.
fn bytes_of(size: Size) -> i32 {
    if size > Size::Qword { WIDEST_WRITE } else { 8 }
}
