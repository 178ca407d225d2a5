//! Finds a place for each operand of an `asm`.

use rcc_x86::{Reg, RegSet};

use super::constraint::{Constraint, Flow, StackPlace, general_registers};

/// What is known of an operand before it has a place.
pub struct Wish<'a> {
    pub name: Option<&'a str>,
    pub constraint: Constraint<'a>,
    pub size: u64,
    pub constant: Option<Constant>,
}

#[derive(Clone)]
pub enum Constant {
    Number(i128),
    Symbol(String),
}

#[derive(Clone)]
pub enum Location {
    Register(Reg),
    /// At the address in this register.
    Memory(Reg),
    X87(u8),
    Immediate(Constant),
    Flag(String),
}

pub struct Placement {
    pub locations: Vec<Location>,
    /// Holds the address of the operands' block from before the instructions until after them.
    pub base: Reg,
    /// All that the instructions or the moves around them change.
    pub touched: RegSet,
}

const NO_ROOM: &str = "this `asm` needs more registers than there are, or one of them twice";

/// The index of the operand that `reference`, a number or a name, stands for.
pub fn operand_called(wishes: &[Wish], reference: &str) -> Option<usize> {
    let by_name = || wishes.iter().position(|wish| wish.name == Some(reference));
    reference.parse().ok().filter(|&index| index < wishes.len()).or_else(by_name)
}

/// The operands with the least choice go first. An output shares a register with an input only if it must.
pub fn place(wishes: &[Wish], clobbered: RegSet) -> Result<Placement, String> {
    let ties: Vec<_> = wishes.iter().map(|wish| tie(wishes, wish)).collect::<Result<_, _>>()?;
    let mut order: Vec<_> = (0..wishes.len()).filter(|&index| ties[index].is_none()).collect();
    let choices = |index: usize| match wishes[index].constraint.registers.iter().count() {
        0 => general_registers().iter().count(),
        count => count,
    };
    order.sort_by_key(|&index| (choices(index), wishes[index].constraint.flow == Flow::Out));
    let (fixed, others) = order.split_at(order.partition_point(|&index| choices(index) == 1));

    let mut registers = Registers { read: clobbered, written: clobbered };
    let mut locations = vec![Location::X87(0); wishes.len()];
    let mut locate = |registers: &mut Registers, indices: &[usize]| {
        indices.iter().try_for_each(|&index| {
            let Constraint { flow, is_early, .. } = wishes[index].constraint;
            let flow = if is_early || ties.contains(&Some(index)) { Flow::Both } else { flow };
            locations[index] = registers.locate(&wishes[index], flow)?;
            Ok::<_, String>(())
        })
    };
    locate(&mut registers, fixed)?;
    let base = registers.take(RegSet::of(Reg::RDI), Flow::Both);
    let base = base.or_else(|_| registers.take(general_registers(), Flow::Both))?;
    locate(&mut registers, others)?;
    for (input, output) in ties.into_iter().enumerate().filter_map(|(input, output)| Some((input, output?))) {
        if !matches!(locations[output], Location::Register(_) | Location::X87(_)) {
            return Err("an input can share only a register with an output".into());
        }
        locations[input] = locations[output].clone();
    }
    stack_x87_inputs(wishes, &mut locations)?;
    Ok(Placement { locations, base, touched: registers.read | registers.written })
}

/// Those that may lie anywhere on the stack get the positions that the others have left.
fn stack_x87_inputs(wishes: &[Wish], locations: &mut [Location]) -> Result<(), String> {
    let inputs = wishes.iter().zip(locations).filter(|(wish, _)| wish.constraint.flow != Flow::Out);
    let on_stack = inputs.filter_map(|(wish, it)| if let Location::X87(at) = it { Some((wish, at)) } else { None });
    let is_free = |wish: &Wish| wish.constraint.flow == Flow::In && wish.constraint.x87 == Some(StackPlace::Any);
    let (free, fixed): (Vec<_>, Vec<_>) = on_stack.partition(|(wish, _)| is_free(wish));
    let mut left: Vec<u8> = (0..8).rev().collect();
    for (_, position) in fixed {
        left.remove(left.iter().position(|it| it == position).ok_or(NO_ROOM)?);
    }
    for (_, position) in free {
        *position = left.pop().ok_or(NO_ROOM)?;
    }
    Ok(())
}

fn tie(wishes: &[Wish], wish: &Wish) -> Result<Option<usize>, String> {
    let Some(reference) = wish.constraint.tied_to else { return Ok(None) };
    let output = operand_called(wishes, reference).filter(|&it| wishes[it].constraint.flow != Flow::In);
    match output.filter(|_| wish.constraint.flow == Flow::In) {
        None => Err(format!("the constraint `{reference}` must be an input's, and name an output")),
        found => Ok(found),
    }
}

/// The registers that are taken before the instructions, and after them.
struct Registers {
    read: RegSet,
    written: RegSet,
}

impl Registers {
    fn locate(&mut self, wish: &Wish, flow: Flow) -> Result<Location, String> {
        let Constraint { registers, x87, allows_memory, immediates, flag, .. } = wish.constraint;
        let is_immediate = |constant: &Constant| match (constant, immediates) {
            (Constant::Number(number), Some((least, greatest))) => (least..=greatest).contains(number),
            (Constant::Symbol(_), Some(_)) => registers == RegSet::EMPTY,
            (_, None) => false,
        };
        let large_enough = match wish.size {
            1 | 2 => registers - RegSet::SSE,
            4 | 8 => registers,
            16 => registers & RegSet::SSE,
            _ => RegSet::EMPTY,
        };
        Ok(if let Some(flag) = flag {
            Location::Flag(flag.to_owned())
        } else if let Some(constant) = wish.constant.clone().filter(is_immediate) {
            Location::Immediate(constant)
        } else if large_enough != RegSet::EMPTY {
            Location::Register(self.take(large_enough, flow)?)
        } else if let Some(place) = x87 {
            Location::X87(if let StackPlace::At(position) = place { position } else { 0 })
        } else if allows_memory {
            Location::Memory(self.take(general_registers(), Flow::Both)?)
        } else if registers != RegSet::EMPTY {
            return Err(format!(
                "an operand of {} bytes does not fit the register that its constraint asks for",
                wish.size
            ));
        } else {
            return Err("an operand is not a constant that its constraint allows".into());
        })
    }

    /// Takes one of `choices`, and at best one that no caller expects to be kept.
    fn take(&mut self, choices: RegSet, flow: Flow) -> Result<Reg, &'static str> {
        let unused = choices - self.read - self.written;
        let shared = match flow {
            Flow::In => choices - self.read,
            Flow::Out => choices - self.written,
            Flow::Both => RegSet::EMPTY,
        };
        let reg = (unused & RegSet::CALLER_SAVED).first().or(unused.first()).or(shared.first()).ok_or(NO_ROOM)?;
        self.read |= if flow == Flow::Out { RegSet::EMPTY } else { RegSet::of(reg) };
        self.written |= if flow == Flow::In { RegSet::EMPTY } else { RegSet::of(reg) };
        Ok(reg)
    }
}
