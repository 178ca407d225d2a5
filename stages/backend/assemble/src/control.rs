//! Decides which statements run, and how often: conditionals, repetitions, macros and included files.

use rcc_diagnostics::limits;

use crate::assembler::Assembler;
use crate::macros::{self, Macro};
use crate::symbol::Meaning;
use crate::{Outcome, Statement, statements};

/// How a run of statements ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Next,
    /// `.exitm`
    LeaveMacro,
    /// `.end`, or a limit.
    Stop,
}

/// The state of one `.if`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Taken,
    /// No condition has held so far.
    Waiting,
    Done,
}

const REPETITIONS: &[&str] = &[".rept", ".irp", ".irpc"];

impl Assembler<'_> {
    pub fn run_file(&mut self, statements: &[Statement]) {
        self.run(statements, 0);
    }

    fn run(&mut self, mut rest: &[Statement], depth: usize) -> Flow {
        let mut branches = Vec::new();
        while let [statement, after @ ..] = rest {
            (rest, self.span) = (after, statement.span);
            let outcome = match self.conditional(statement, &mut branches) {
                Some(outcome) => outcome.map(|()| Flow::Next),
                None if branches.last().is_some_and(|&(branch, _)| branch != Branch::Taken) => continue,
                None => self.step(statement, &mut rest, depth),
            };
            match outcome {
                Ok(Flow::Next) => {}
                Ok(flow) => return flow,
                Err(message) if statement.is_expanded => {
                    self.fail(statement.span, format!("{message}, in the expanded `{}`", statement.text));
                    return Flow::Stop;
                }
                Err(message) => self.fail(statement.span, message),
            }
        }
        if let Some((_, span)) = branches.pop() {
            self.fail(span, "this `.if` has no `.endif`".into());
        }
        Flow::Next
    }

    /// `None` unless the statement is `.if` or one of its kin.
    fn conditional(
        &mut self,
        statement: &Statement,
        branches: &mut Vec<(Branch, rcc_source::Span)>,
    ) -> Option<Outcome> {
        let (word, rest) = statement.first_word();
        let opens = word.starts_with(".if") && rest != ":";
        let before = match (word, branches.last().map(|&(branch, _)| branch)) {
            (_, None | Some(Branch::Taken)) if opens => Branch::Waiting,
            _ if opens => Branch::Done,
            (".else" | ".elseif" | ".endif", None) => return Some(Err(format!("this `{word}` has no `.if`"))),
            (".else" | ".elseif" | ".endif", Some(_)) => branches.pop()?.0,
            _ => return None,
        };
        let holds = if before == Branch::Waiting && word != ".endif" { self.holds(word, rest) } else { Ok(false) };
        if word != ".endif" {
            let not_taken = if before == Branch::Waiting { Branch::Waiting } else { Branch::Done };
            branches.push((if holds == Ok(true) { Branch::Taken } else { not_taken }, statement.span));
        }
        Some(holds.map(drop))
    }

    fn holds(&mut self, word: &str, rest: &str) -> Outcome<bool> {
        let are_same = || rest.split_once(',').is_some_and(|(left, right)| left.trim() == right.trim());
        let is_defined =
            || self.symbols.find(rest).is_some_and(|it| !matches!(self.symbols[it].meaning, Meaning::Undefined));
        Ok(match word {
            ".else" => true,
            ".ifdef" => is_defined(),
            ".ifndef" | ".ifnotdef" => !is_defined(),
            ".ifb" => rest.is_empty(),
            ".ifnb" => !rest.is_empty(),
            ".ifc" | ".ifeqs" => are_same(),
            ".ifnc" | ".ifnes" => !are_same(),
            ".if" | ".ifne" | ".elseif" => self.number_in(rest)? != 0,
            ".ifeq" => self.number_in(rest)? == 0,
            ".ifgt" => self.number_in(rest)? > 0,
            ".ifge" => self.number_in(rest)? >= 0,
            ".iflt" => self.number_in(rest)? < 0,
            ".ifle" => self.number_in(rest)? <= 0,
            _ => return Err(format!("there is no directive `{word}`")),
        })
    }

    /// Runs one statement. One that opens a block takes its body from `following`.
    fn step(&mut self, statement: &Statement, following: &mut &[Statement], depth: usize) -> Outcome<Flow> {
        let (word, rest) = statement.first_word();
        match word {
            _ if rest == ":" => self.execute(statement)?,
            ".macro" => self.macros.define(rest, body(following, &[".macro"], ".endm")?)?,
            ".purgem" => self.macros.forget(rest)?,
            ".exitm" => return Ok(Flow::LeaveMacro),
            ".end" => return Ok(Flow::Stop),
            ".endm" | ".endr" => return Err(format!("this `{word}` closes nothing")),
            ".rept" => {
                let (body, count) = (body(following, REPETITIONS, ".endr")?, self.number_in(rest)?);
                check_size((body.len() + 1).saturating_mul(count.max(0) as usize))?;
                return self.repeat((0..count).map(|_| body.clone()), depth);
            }
            ".irp" | ".irpc" => {
                let body = body(following, REPETITIONS, ".endr")?;
                let mut values = macros::arguments(rest);
                let name = if values.is_empty() { "" } else { values.remove(0) };
                if word == ".irpc" {
                    values = values.iter().flat_map(|value| value.split_inclusive(|_| true)).collect();
                }
                return self.repeat(values.iter().map(|value| macros::substitute(&body, &[(name, value)], 0)), depth);
            }
            ".include" => {
                let bytes = self.file_in(rest)?;
                return self.expand(&String::from_utf8_lossy(&bytes), depth);
            }
            _ if let Some(called) = self.macros.call(word) => {
                let text = Macro::expand(&called, rest, self.macros.uses)?;
                return self.expand(&text, depth).map(|flow| if flow == Flow::Stop { flow } else { Flow::Next });
            }
            _ => self.execute(statement)?,
        }
        Ok(Flow::Next)
    }

    fn repeat(&mut self, texts: impl Iterator<Item = String>, depth: usize) -> Outcome<Flow> {
        for text in texts {
            match self.expand(&text, depth)? {
                Flow::Next => {}
                flow => return Ok(flow),
            }
        }
        Ok(Flow::Next)
    }

    /// Runs `text` as if it stood at the present statement.
    fn expand(&mut self, text: &str, depth: usize) -> Outcome<Flow> {
        self.macros.expanded += text.len() + 1;
        if depth >= limits::NESTED_INCLUDES {
            return Err(format!("macros and included files nest past the limit of {}", limits::NESTED_INCLUDES));
        }
        check_size(self.macros.expanded)?;
        let span = self.span;
        let mut expanded = statements(text, |_| span);
        expanded.iter_mut().for_each(|statement| statement.is_expanded = true);
        Ok(self.run(&expanded, depth + 1))
    }
}

fn check_size(expanded: usize) -> Outcome {
    if expanded > limits::EXPANDED_ASSEMBLY {
        return Err(format!("the expanded text passes the limit of {} MiB", limits::EXPANDED_ASSEMBLY >> 20));
    }
    Ok(())
}

/// Takes the statements up to the matching `end`, and gives their text.
fn body(following: &mut &[Statement], openers: &[&str], end: &str) -> Outcome<String> {
    let mut depth = 1;
    let length = following.iter().position(|statement| {
        let (word, _) = statement.first_word();
        depth += i32::from(openers.contains(&word)) - i32::from(word == end);
        depth == 0
    });
    let Some(length) = length else {
        *following = &[];
        return Err(format!("this block has no `{end}`"));
    };
    let text = following[..length].iter().flat_map(|statement| [&*statement.text, "\n"]).collect();
    *following = &following[length + 1..];
    Ok(text)
}
