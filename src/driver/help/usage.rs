//! How a flag is written, whether the table of GCC's flags or clap reads it.

use clap::CommandFactory;

use crate::driver::options::{Effect, Flag, OwnFlags, SECTIONS, Section};

pub struct Usage {
    /// With its dashes.
    pub name: String,
    /// What stands for its value, such as `FILE`.
    pub value: String,
    pub attachment: Attachment,
    /// Empty for another spelling of a flag that has some.
    pub help: String,
    /// The values that clap allows, if there are only so many.
    pub choices: Vec<String>,
}

/// Where a flag's value stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attachment {
    None,
    /// In the same word, straight after the name.
    Joined,
    /// In the next word.
    Separate,
    /// In the next word or straight after the name.
    Either,
    /// In the next word or after an `=`.
    Assigned,
}

/// All the flags of a compile, under their headings.
pub fn sections() -> impl Iterator<Item = (&'static str, Vec<Usage>)> {
    let shared = SECTIONS.iter().map(|Section(heading, flags)| (*heading, flags.iter().map(Usage::of_flag).collect()));
    [("Flags of rcc's own", Usage::of_command(&OwnFlags::command()).collect())].into_iter().chain(shared)
}

impl Usage {
    fn of_flag(&Flag(name, help, effect): &Flag) -> Usage {
        let (value, attachment) = match effect {
            Effect::Switch(_) => ("", Attachment::None),
            Effect::Joined(value, _) => (value, Attachment::Joined),
            Effect::Separate(value, _) => (value, Attachment::Separate),
            Effect::Value(value, _) => (value, Attachment::Either),
            Effect::Assigned(value, _) => (value, Attachment::Assigned),
        };
        Usage { name: name.into(), value: value.into(), attachment, help: help.into(), choices: Vec::new() }
    }

    pub fn of_command(command: &clap::Command) -> impl Iterator<Item = Usage> {
        command.get_arguments().filter_map(|flag| {
            let value = flag.get_value_names().and_then(<[_]>::first).filter(|_| flag.get_action().takes_values());
            Some(Usage {
                name: format!("--{}", flag.get_long()?),
                value: value.map(ToString::to_string).unwrap_or_default(),
                attachment: if value.is_some() { Attachment::Assigned } else { Attachment::None },
                help: flag.get_help().map(ToString::to_string).unwrap_or_default(),
                choices: flag.get_possible_values().iter().map(|choice| choice.get_name().into()).collect(),
            })
        })
    }

    /// All that usually stands before the value.
    pub fn spelling(&self) -> String {
        let gap = match self.attachment {
            Attachment::None | Attachment::Joined => "",
            Attachment::Separate | Attachment::Either => " ",
            Attachment::Assigned => "=",
        };
        format!("{}{gap}", self.name)
    }
}
