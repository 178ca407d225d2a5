//! The directives that add bytes.

use std::io::Read;
use std::path::Path;

use rcc_diagnostics::limits;

use super::up_to;
use crate::Outcome;
use crate::assembler::Assembler;
use crate::expression::{Expr, Operator};
use crate::leb128::Leb128;
use crate::section::{Position, Tail};
use crate::symbol::Meaning;
use crate::syntax::{arguments, integer, unquoted};

const LARGEST_ALIGNMENT: i64 = 28;

impl Assembler<'_> {
    pub(super) fn numbers(&mut self, text: &str, size: u8) -> Outcome {
        for argument in arguments(text)? {
            let value = self.argument(&argument)?;
            self.append_value(value, size)?;
        }
        Ok(())
    }

    /// Numbers that no expression can hold.
    pub(super) fn literals(&mut self, directive: &str, text: &str) -> Outcome {
        for literal in text.split(',').map(str::trim) {
            let digits = literal.strip_prefix("0f").or(literal.strip_prefix("0d")).unwrap_or(literal);
            let bytes = match directive {
                ".octa" => Some(integer(literal)?.to_le_bytes().to_vec()),
                ".double" => digits.parse().ok().map(|number: f64| number.to_le_bytes().to_vec()),
                _ => digits.parse().ok().map(|number: f32| number.to_le_bytes().to_vec()),
            };
            self.append(&bytes.ok_or_else(|| format!("`{literal}` is not a floating number"))?)?;
        }
        Ok(())
    }

    pub(super) fn short_numbers(&mut self, text: &str, form: Leb128) -> Outcome {
        self.require_bytes()?;
        for argument in arguments(text)? {
            match self.argument(&argument)? {
                Expr::Number(number) => self.append(&form.encode(number, 1))?,
                value => self.sections.append_tail(Tail::Leb128 { value, form }, self.span),
            }
        }
        Ok(())
    }

    pub(super) fn strings(&mut self, text: &str, terminator: &[u8]) -> Outcome {
        arguments(text)?
            .iter()
            .try_for_each(|argument| self.append(&[&argument.strings()?.concat(), terminator].concat()))
    }

    /// `.skip count [, fill]`, or `.org offset [, fill]`
    pub(super) fn space(&mut self, directive: &str, text: &str) -> Outcome {
        let (first, all) = up_to(2, text)?;
        let (mut count, fill) = (self.argument(&first)?, self.optional(&all, 1)?.unwrap_or(0) as u8);
        if directive == ".org" {
            if self.constant(&count).is_ok() {
                let start = Position { fragment: 0, offset: 0, ..self.sections.here() };
                let start = self.symbols.anonymous(Meaning::Label(start), self.span);
                count = Expr::binary(Operator::Add, Expr::of(start), count)?;
            }
            count = count.minus(self.mark());
        }
        let count = self.constant(&count).map_or(count, Expr::Number);
        if fill != 0 {
            self.require_bytes()?;
        }
        self.sections.append_tail(Tail::Space { count, fill, has_fixed_end: directive == ".org" }, self.span);
        Ok(())
    }

    /// `.fill count [, size [, value]]`, where only the low four bytes of the value count.
    pub(super) fn repeated_number(&mut self, text: &str) -> Outcome {
        let (first, all) = up_to(3, text)?;
        let (count, size) = (self.number(&first)?.max(0), self.optional(&all, 1)?.unwrap_or(1).clamp(0, 8));
        let pattern = &u64::from(self.optional(&all, 2)?.unwrap_or(0) as u32).to_le_bytes()[..size as usize];
        let total = count.saturating_mul(size);
        if pattern.iter().all(|&byte| byte == pattern[0]) {
            return self.space(".skip", &format!("{total},{}", pattern.first().unwrap_or(&0)));
        }
        self.charge(total as usize)?;
        self.append(&pattern.repeat(count as usize))
    }

    /// `.balign bytes [, fill [, most]]`, or `.p2align` with the logarithm.
    pub(super) fn align(&mut self, directive: &str, text: &str) -> Outcome {
        let (first, all) = up_to(3, text)?;
        let logarithm = match self.number(&first)? {
            number if directive == ".p2align" => number,
            bytes if bytes.count_ones() <= 1 => (bytes.trailing_zeros() % 64).into(),
            _ => return Err("an alignment must be a power of two".into()),
        };
        if !(0..=LARGEST_ALIGNMENT).contains(&logarithm) {
            return Err(format!("this alignment passes the limit of 2^{LARGEST_ALIGNMENT} bytes"));
        }
        let (fill, most) = (self.optional(&all, 1)?, self.optional(&all, 2)?.filter(|&most| most > 0));
        let (to, most) = (1 << logarithm, most.map_or(u64::MAX, |most| most as u64));
        let section = self.sections.section();
        section.align = section.align.max(to);
        self.sections.append_tail(Tail::Align { to, fill: fill.map(|fill| fill as u8), most }, self.span);
        Ok(())
    }

    /// `.incbin "file" [, skip [, count]]`
    pub(super) fn binary_file(&mut self, text: &str) -> Outcome {
        let (first, all) = up_to(3, text)?;
        let bytes = self.file_in(first.text())?;
        let (skip, count) = (self.optional(&all, 1)?.unwrap_or(0), self.optional(&all, 2)?);
        let part =
            bytes.get(skip as usize..).and_then(|rest| rest.get(..count.map_or(rest.len(), |count| count as usize)));
        self.charge(bytes.len())?;
        self.append(part.ok_or("the file is shorter than that")?)
    }

    /// Counts bytes that a short statement adds.
    fn charge(&mut self, bytes: usize) -> Outcome {
        self.sections.filled = self.sections.filled.saturating_add(bytes as u64);
        match self.sections.filled {
            ..=limits::INITIALIZED_DATA => Ok(()),
            _ => Err(format!("this passes the limit of {} GiB of data", limits::INITIALIZED_DATA >> 30)),
        }
    }

    /// The contents of the file whose name is `text`.
    pub fn file_in(&mut self, text: &str) -> Outcome<Vec<u8>> {
        let name = unquoted(text)?;
        let folders = [Path::new("")].into_iter().chain(self.options.folders.iter().map(|folder| folder.as_path()));
        let path = folders.map(|folder| folder.join(&name)).find(|path| path.is_file());
        let (path, mut bytes) = (path.ok_or_else(|| format!("there is no file `{name}`"))?, Vec::new());
        self.files_read.push(path.clone());
        let read =
            std::fs::File::open(path).and_then(|file| file.take(limits::INITIALIZED_DATA + 1).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|error| format!("`{name}` cannot be read: {error}"))
    }
}
