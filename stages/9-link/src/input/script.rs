//! Reads a linker script into the inputs that it stands for.

use std::path::PathBuf;

use pest::Parser;
use pest::iterators::Pair;

use super::{Defect, Read, line_of};
use crate::message::shown;
use crate::{Input, Switch};

#[derive(pest_derive::Parser)]
#[grammar = "input/script.pest"]
struct Grammar;

#[derive(Default)]
pub struct Script {
    pub inputs: Vec<Input<'static>>,
    pub folders: Vec<PathBuf>,
}

impl Script {
    pub fn parse(bytes: &[u8]) -> Read<Script> {
        let text = String::from_utf8_lossy(bytes);
        let parsed = Grammar::parse(Rule::script, &text).map_err(|error| {
            let line = line_of(&error);
            Defect::Unfit(format!("is not an object file or a library, nor a linker script (it fails at line {line})"))
        })?;
        let mut script = Script::default();
        for command in parsed.flat_map(Pair::into_inner) {
            script.add(command)?;
        }
        Ok(script)
    }

    fn add(&mut self, item: Pair<Rule>) -> Read<()> {
        match item.as_rule() {
            Rule::input => self.add_list(item, &[], &[])?,
            Rule::group => self.add_list(item, &[Switch::StartGroup], &[Switch::EndGroup])?,
            Rule::as_needed => self.add_list(item, &[Switch::PushState, Switch::AsNeeded], &[Switch::PopState])?,
            Rule::name => self.inputs.push(match first_word(item) {
                name if name.starts_with("-l") => Input::Library(name[2..].into()),
                name => Input::File(name.into()),
            }),
            Rule::search_dir => self.folders.push(first_word(item).trim_start_matches('=').into()),
            Rule::output_format => match first_word(item) {
                "elf64-x86-64" => {}
                format => {
                    return Err(Defect::Unfit(format!("is for `{}`, and not for x86-64", shown(format.as_bytes()))));
                }
            },
            Rule::other_command => return Err(Defect::Uses(format!("`{}` in a linker script", first_word(item)))),
            _ => {}
        }
        Ok(())
    }

    fn add_list(&mut self, list: Pair<Rule>, before: &[Switch], after: &[Switch]) -> Read<()> {
        self.inputs.extend(before.iter().copied().map(Input::Switch));
        list.into_inner().try_for_each(|item| self.add(item))?;
        self.inputs.extend(after.iter().copied().map(Input::Switch));
        Ok(())
    }
}

/// The first name or keyword within `item`, without its quotes.
fn first_word(item: Pair<'_, Rule>) -> &str {
    item.into_inner().flatten().find(|pair| pair.as_rule() != Rule::name).map_or("", |pair| pair.as_str())
}
