//! The one-definition rule for inline functions ([basic.def.odr]): their bytes differ between `-O` levels, but their tokens
//! must not, since the program keeps one copy and may use any.

use foldhash::{HashMap, HashSet};
use rcc_diagnostics::Diagnostics;

use crate::Options;
use crate::message::{DIFFERENT_DEFINITIONS, Message, Site, shown_symbol};
use crate::notes::Fact;
use crate::program::Program;

pub fn compare(program: &Program, options: &Options) -> Vec<Message> {
    let Some(severity) = Diagnostics::new(options.warnings.clone()).severity(DIFFERENT_DEFINITIONS) else {
        return Vec::new();
    };
    let (mut firsts, mut reported, mut messages) = (HashMap::default(), HashSet::default(), Vec::new());
    for object in program.objects.rows() {
        for note in object.notes.iter().filter(|it| matches!(it.fact, Fact::Inline(_))) {
            let &mut (first, first_object) = firsts.entry(note.subject).or_insert((note, object));
            // The instances of one template need only one message.
            if first.fact == note.fact || !reported.insert(note.place()) {
                continue;
            }
            let (name, one, other) = (shown_symbol(note.subject), &first_object.name, &object.name);
            // Units that `-flto` has merged are one object.
            let homes = if one == other { String::new() } else { format!(" in `{one}` and in `{other}`") };
            let text = format!("`{name}` has different bodies{homes}, and the program will have only one");
            let mut message = Message::at(DIFFERENT_DEFINITIONS, Some(Site::Noted(note.place())), text);
            message.diagnostic.severity = severity;
            messages.push(if first.place() == note.place() {
                message.help(
                    "a macro differs between the two, or one was compiled before this was changed: build both again",
                )
            } else {
                let message = message.related(Some(Site::Noted(first.place())), "the other body is here");
                message.help("give the two, or their classes, different names, or put each in an unnamed namespace")
            });
        }
    }
    messages
}
