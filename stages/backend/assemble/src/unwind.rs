//! The `.cfi` directives, and the `.eh_frame` section that they make (DWARF 5, section 6.4; LSB, "Exception Frames").

use hashbrown::HashMap;
use rcc_source::Span;

use crate::Outcome;
use crate::assembler::Assembler;
use crate::expression::Expr;
use crate::instruction::{dwarf_number, register_named};
use crate::leb128::Leb128;
use crate::symbol::SymbolId;
use crate::syntax::{Argument, arguments};

const ADVANCE: u8 = 0x40;
const ADVANCE_FAR: u8 = 0x04;
const RESTORE: u8 = 0x06;
const UNDEFINED: u8 = 0x07;
const SAME_VALUE: u8 = 0x08;
const REGISTER: u8 = 0x09;
const REMEMBER_STATE: u8 = 0x0a;
const RESTORE_STATE: u8 = 0x0b;
const DEF_CFA_REGISTER: u8 = 0x0d;
const DEF_CFA_OFFSET: u8 = 0x0e;
const SIGNED_OFFSET: u8 = 0x11;
const SAVED: u8 = 0x80;
/// On entry the frame starts 8 bytes above `rsp`, and the return address, register 16, lies just below that.
const ON_ENTRY: [u8; 5] = [0x0c, 7, 8, SAVED + 16, 1];
const NEARBY_POINTER: u8 = 0x1b;
const NO_POINTER: i64 = 0xff;

/// A symbol, with the byte that says how its address is written.
type Pointer = (u8, SymbolId);

/// What frames can share.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Common {
    personality: Option<Pointer>,
    table_encoding: Option<u8>,
    is_signal_frame: bool,
    starts_with_no_rules: bool,
}

struct Frame {
    start: SymbolId,
    common: Common,
    table: Option<Pointer>,
    rules: Vec<(SymbolId, Vec<u8>)>,
    /// How far the frame starts above its base register, and the remembered values of that.
    offset: i64,
    remembered: Vec<i64>,
    span: Span,
}

#[derive(Default)]
pub struct Frames {
    open: Option<Frame>,
    /// Each with its end.
    closed: Vec<(Frame, SymbolId)>,
}

impl Assembler<'_> {
    /// `.cfi_name text`
    pub fn frame_directive(&mut self, name: &str, text: &str) -> Outcome {
        let (here, span) = (self.mark(), self.span);
        let mut frame = match (name, self.frames.open.take()) {
            ("sections", open) => {
                self.frames.open = open;
                return Ok(());
            }
            ("startproc", None) => {
                let common = Common { starts_with_no_rules: text == "simple", ..Common::default() };
                Frame { start: here, common, table: None, rules: Vec::new(), offset: 8, remembered: Vec::new(), span }
            }
            ("startproc", Some(_)) => return Err("the `.cfi_startproc` before this has no `.cfi_endproc`".into()),
            (_, None) => return Err("this needs a `.cfi_startproc` before it".into()),
            ("endproc", Some(frame)) => {
                self.frames.closed.push((frame, here));
                return Ok(());
            }
            (_, Some(frame)) => frame,
        };
        let rule = arguments(text).and_then(|arguments| self.rule(&mut frame, name, &arguments));
        let outcome = rule.map(|rule| frame.rules.push((here, rule)));
        self.frames.open = Some(frame);
        outcome
    }

    fn rule(&mut self, frame: &mut Frame, name: &str, arguments: &[Argument]) -> Outcome<Vec<u8>> {
        if let ("personality" | "lsda", [encoding, rest @ ..]) = (name, arguments) {
            let pointer = match (self.number(encoding)?, rest) {
                (NO_POINTER, _) => None,
                (encoding, [symbol]) => Some((encoding as u8, self.symbol(&crate::syntax::unquoted(symbol.text())?))),
                _ => return Err("this needs an encoding and a symbol".into()),
            };
            *if name == "lsda" { &mut frame.table } else { &mut frame.common.personality } = pointer;
            frame.common.table_encoding = frame.table.map(|(encoding, _)| encoding);
            return Ok(Vec::new());
        }
        let number = |argument: &Argument| match register_named(argument.text()) {
            Ok(register) => dwarf_number(register),
            Err(_) if name == "startproc" => Ok(0),
            Err(_) => self.number(argument),
        };
        let numbers: Vec<i64> = arguments.iter().map(number).collect::<Outcome<_>>()?;
        let with = |code: u8, operands: &[i64]| {
            operands.iter().fold(vec![code], |bytes, &it| [bytes, Leb128::Unsigned.encode(it, 1)].concat())
        };
        let saved = |register: i64, offset: i64| match offset / -8 {
            _ if offset % 8 != 0 => Err("a register is saved at a multiple of 8".to_owned()),
            slots @ 0.. if (0..64).contains(&register) => Ok(with(SAVED + register as u8, &[slots])),
            slots => Ok([with(SIGNED_OFFSET, &[register]), Leb128::Signed.encode(slots, 1)].concat()),
        };
        let mut move_to = |offset: i64| {
            frame.offset = offset;
            with(DEF_CFA_OFFSET, &[offset])
        };
        Ok(match (name, &numbers[..]) {
            ("def_cfa", &[register, offset]) => [with(DEF_CFA_REGISTER, &[register]), move_to(offset)].concat(),
            ("def_cfa_register", &[register]) => with(DEF_CFA_REGISTER, &[register]),
            ("def_cfa_offset", &[offset]) => move_to(offset),
            ("adjust_cfa_offset", &[change]) => {
                frame.offset = frame.offset.wrapping_add(change);
                with(DEF_CFA_OFFSET, &[frame.offset])
            }
            ("offset", &[register, offset]) => saved(register, offset)?,
            ("rel_offset", &[register, offset]) => saved(register, offset.wrapping_sub(frame.offset))?,
            ("register", &[_, _]) => with(REGISTER, &numbers),
            ("restore", _) => numbers.iter().flat_map(|&register| with(RESTORE, &[register])).collect(),
            ("undefined", &[_]) => with(UNDEFINED, &numbers),
            ("same_value", &[_]) => with(SAME_VALUE, &numbers),
            ("escape", _) => numbers.iter().map(|&byte| byte as u8).collect(),
            ("remember_state", []) => {
                frame.remembered.push(frame.offset);
                vec![REMEMBER_STATE]
            }
            ("restore_state", []) => {
                frame.offset = frame.remembered.pop().ok_or("no state has been remembered")?;
                vec![RESTORE_STATE]
            }
            ("signal_frame" | "startproc", _) => {
                frame.common.is_signal_frame = name == "signal_frame";
                Vec::new()
            }
            _ => return Err(format!("`.cfi_{name}` with these arguments is not supported")),
        })
    }

    pub fn check_frames(&mut self) {
        if let Some(frame) = self.frames.open.take() {
            self.fail(frame.span, "this `.cfi_startproc` has no `.cfi_endproc`".into());
        }
    }

    /// Runs after the layout, when the distances between the rules are known.
    pub fn add_unwind_table(&mut self) {
        let (frames, mut commons) = (std::mem::take(&mut self.frames.closed), HashMap::new());
        if frames.is_empty() {
            return;
        }
        self.sections.switch_to_plain(".eh_frame").align = 8;
        for (frame, end) in frames {
            self.span = frame.span;
            if let Err(message) = self.add_frame(&frame, end, &mut commons) {
                self.fail(frame.span, message);
            }
        }
        if let Err((span, message)) = self.fill(self.sections.current) {
            self.fail(span, message);
        }
    }

    fn add_frame(&mut self, frame: &Frame, end: SymbolId, commons: &mut HashMap<Common, SymbolId>) -> Outcome {
        if !commons.contains_key(&frame.common) {
            commons.insert(frame.common, self.mark());
            self.entry(|this| this.add_common(frame.common))?;
        }
        self.entry(|this| {
            let here = this.mark();
            this.append_value(Expr::of(here).minus(commons[&frame.common]), 4)?;
            this.append_pointer((NEARBY_POINTER, frame.start))?;
            this.append_value(Expr::of(end).minus(frame.start), 4)?;
            this.append(&[frame.table.map_or(Ok(0), |(encoding, _)| pointer_size(encoding))?])?;
            frame.table.into_iter().try_for_each(|table| this.append_pointer(table))?;
            let mut last = frame.start;
            for (at, rule) in frame.rules.iter().filter(|(_, rule)| !rule.is_empty()) {
                match this.constant(&Expr::of(*at).minus(last))? {
                    0 => {}
                    step @ 1..64 => this.append(&[ADVANCE + step as u8])?,
                    step => this.append(&[&[ADVANCE_FAR][..], &(step as u32).to_le_bytes()].concat())?,
                }
                last = *at;
                this.append(rule)?;
            }
            Ok(())
        })
    }

    fn add_common(&mut self, common: Common) -> Outcome {
        let letters = [
            (common.personality.is_some(), "P"),
            (common.table_encoding.is_some(), "L"),
            (true, "R"),
            (common.is_signal_frame, "S"),
        ];
        let letters: String = letters.into_iter().filter_map(|(is_there, letter)| is_there.then_some(letter)).collect();
        // The version, the letters, units of 1 for code and -8 for data, and the return address's register.
        self.append(&[&[0, 0, 0, 0, 1, b'z'], letters.as_bytes(), &[0, 1, 0x78, 16]].concat())?;
        let personality =
            common.personality.map_or(Ok(0), |(encoding, _)| pointer_size(encoding).map(|size| size + 1))?;
        self.append(&[personality + u8::from(common.table_encoding.is_some()) + 1])?;
        if let Some(pointer @ (encoding, _)) = common.personality {
            self.append(&[encoding])?;
            self.append_pointer(pointer)?;
        }
        self.append(&[common.table_encoding.as_slice(), &[NEARBY_POINTER]].concat())?;
        self.append(if common.starts_with_no_rules { &[] } else { &ON_ENTRY })
    }

    /// An entry starts with its length, and is padded to a multiple of 8.
    fn entry(&mut self, contents: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let at = self.sections.here();
        self.append(&[0; 4])?;
        contents(self)?;
        let size = self.sections.here().offset - at.offset;
        self.await_value(at, 4, Expr::Number(size.next_multiple_of(8) as i64 - 4), crate::fixup::Use::Data);
        self.append(&vec![0; size.next_multiple_of(8) - size])
    }

    fn append_pointer(&mut self, (encoding, symbol): Pointer) -> Outcome {
        let value = if encoding & 0x70 == 0x10 { Expr::of(symbol).minus(self.mark()) } else { Expr::of(symbol) };
        self.append_value(value, pointer_size(encoding)?)
    }
}

fn pointer_size(encoding: u8) -> Outcome<u8> {
    match (encoding & 0x07, encoding & 0x60) {
        (0 | 4, 0) => Ok(8),
        (3, 0) => Ok(4),
        _ => Err(format!("the pointer encoding {encoding:#x} is not supported")),
    }
}
