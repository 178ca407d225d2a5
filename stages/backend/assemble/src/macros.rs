//! Macros, whose arguments are put into their bodies as text.

use std::rc::Rc;

use hashbrown::HashMap;
use rcc_diagnostics::limits;

use crate::Outcome;
use crate::statement::{first_word, is_name_part, string_length};

#[derive(Default)]
pub struct Macros {
    /// By the name in lower case.
    defined: HashMap<String, Rc<Macro>>,
    /// What `\@` counts.
    pub uses: usize,
    /// Bytes of text that macros and repetitions have made.
    pub expanded: usize,
}

pub struct Macro {
    parameters: Vec<Parameter>,
    body: String,
}

struct Parameter {
    name: String,
    kind: ParameterKind,
}

enum ParameterKind {
    /// `name` or `name=default`
    Optional(String),
    /// `name:req`
    Required,
    /// `name:vararg`
    Rest,
}

impl Macros {
    /// `.macro name parameter, ...`
    pub fn define(&mut self, head: &str, body: String) -> Outcome {
        let (name, parameters) = first_word(head);
        let parameters = arguments(parameters.trim_start_matches(',')).into_iter().map(parameter).collect();
        match self.defined.insert(name.to_ascii_lowercase(), Rc::new(Macro { parameters, body })) {
            _ if name.is_empty() => Err("a macro needs a name".into()),
            Some(_) => Err(format!("the macro `{name}` is already defined")),
            None => Ok(()),
        }
    }

    pub fn forget(&mut self, name: &str) -> Outcome {
        self.defined.remove(&name.to_ascii_lowercase()).map(drop).ok_or_else(|| format!("there is no macro `{name}`"))
    }

    /// The macro called `name`, if there is one, whose use is then counted.
    pub fn call(&mut self, name: &str) -> Option<Rc<Macro>> {
        let called = (!self.defined.is_empty()).then(|| self.defined.get(&name.to_ascii_lowercase()).cloned())??;
        self.uses += 1;
        Some(called)
    }
}

fn parameter(text: &str) -> Parameter {
    let (name, rest) = first_word(text);
    let kind = match rest {
        ":req" => ParameterKind::Required,
        ":vararg" => ParameterKind::Rest,
        _ => ParameterKind::Optional(rest.trim_start_matches(['=', ' ']).into()),
    };
    Parameter { name: name.into(), kind }
}

impl Macro {
    /// The body, for the arguments in `text`, on the use that has this `number` counted from 1.
    pub fn expand(&self, text: &str, number: usize) -> Outcome<String> {
        let mut values: Vec<(&str, &str)> = self.parameters.iter().map(|it| (it.name.as_str(), "")).collect();
        for (position, argument) in arguments(text).into_iter().enumerate() {
            let by_name = argument.split_once('=').and_then(|(name, value)| {
                Some((self.parameters.iter().position(|it| it.name == name.trim())?, value.trim()))
            });
            let (index, value) = by_name.unwrap_or((position, argument));
            match self.parameters.get(index).map(|it| &it.kind) {
                None => return Err("this macro is given too many arguments".into()),
                Some(ParameterKind::Rest) => {
                    values[index].1 = &text[value.as_ptr().addr() - text.as_ptr().addr()..];
                    break;
                }
                Some(_) => {
                    values[index].1 = value.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(value)
                }
            }
        }
        for ((name, value), parameter) in values.iter_mut().zip(&self.parameters).filter(|(it, _)| it.1.is_empty()) {
            match &parameter.kind {
                ParameterKind::Optional(default) => *value = default,
                ParameterKind::Required => return Err(format!("this macro needs an argument for `{name}`")),
                ParameterKind::Rest => {}
            }
        }
        Ok(substitute(&self.body, &values, number - 1))
    }
}

/// Commas divide arguments, and so does a space, except beside an operator or inside brackets.
pub fn arguments(text: &str) -> Vec<&str> {
    let (mut found, mut start, mut depth, mut at) = (Vec::new(), 0, 0_i32, 0);
    while let Some(next) = text[at..].chars().next() {
        let (before, after) = (text[start..at].trim(), &text[at + next.len_utf8()..]);
        let is_operator = |next| "+-*/<>=&|^,:".contains(next);
        let divides = !before.is_empty() && !before.ends_with(is_operator) && !after.starts_with(is_operator);
        match next {
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            ',' | ' ' if depth == 0 && (next == ',' || divides) => {
                found.push(before);
                start = at + 1;
            }
            _ => {}
        }
        at += if next == '"' { string_length(&text[at..]) } else { next.len_utf8() };
    }
    found.extend(Some(text[start..].trim()).filter(|last| !last.is_empty()));
    found
}

/// Replaces each `\name`, puts `number` for `\@`, and drops each `\()`, which only ends a name.
pub fn substitute(mut body: &str, values: &[(&str, &str)], number: usize) -> String {
    let mut text = String::new();
    while let Some((before, after)) = body.split_once('\\').filter(|_| text.len() <= limits::EXPANDED_ASSEMBLY) {
        let (name, rest) = after.split_at(after.find(|next| !is_name_part(next)).unwrap_or(after.len()));
        text += before;
        body = if let Some((_, value)) = values.iter().find(|&&(parameter, _)| parameter == name) {
            text += value;
            rest
        } else if let Some(rest) = after.strip_prefix('@') {
            text += &number.to_string();
            rest
        } else if let Some(rest) = after.strip_prefix("()") {
            rest
        } else {
            text.push('\\');
            after
        };
    }
    text + body
}
