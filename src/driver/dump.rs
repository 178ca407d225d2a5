//! `--dump-stage` and the flags that go with it.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rcc_source::Id;
use rcc_view::{Folding, Request, Shape, Stage, View, ViewInfo};

use super::options::{FormatName, OwnFlags};
use super::output::{Content, Destination};
use crate::error::{Error, Result};
use crate::render::{Colour, Units, dot, json, text};
use crate::views::{self, Focus, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Text,
    Json,
    Dot,
}

pub struct Dump {
    pub request: Request,
    pub place: Option<Place>,
    format: Format,
    folder: Option<PathBuf>,
}

impl Dump {
    /// `None` if no view is asked for. The command goes no further than `last_stage`.
    pub fn new(flags: &OwnFlags, last_stage: Stage) -> Result<Option<Dump>> {
        if flags.dump_stage.is_empty() {
            return Ok(None);
        }
        let refused = |name| Error::unsupported(format_args!("`--dump-format={name}`"));
        let format = match flags.dump_format {
            None | Some(FormatName::Text) => Format::Text,
            Some(FormatName::Json) => Format::Json,
            Some(FormatName::Dot) => Format::Dot,
            Some(FormatName::Html) => return Err(refused("html").help("the formats are text, json and dot")),
            Some(FormatName::Svg) => return Err(refused("svg").help("pipe `--dump-format=dot` into `dot -Tsvg`")),
        };
        let views = views::select(&flags.dump_stage.join(","), |view| check_view(view, format, last_stage))?;
        let folding = if flags.dump_system { Folding::Unfolded } else { Folding::Folded };
        Ok(Some(Dump {
            request: Request { views, folding, function: flags.dump_function.clone() },
            place: flags.follow.clone(),
            format,
            folder: flags.dump_dir.clone(),
        }))
    }

    /// Finding a function's text takes a parse, even for the views of earlier phases.
    pub fn last_stage(&self) -> Stage {
        let parse = self.request.function.as_ref().map(|_| Stage::Compile);
        self.request.views.iter().map(|view| view.stage).chain(parse).max().unwrap_or(Stage::Charset)
    }

    /// Shows `views` unit by unit, in the order in which they were asked for, and the whole program's last.
    pub fn show(&self, mut views: Vec<View>, foci: &[Focus], units: &Units) -> Result<()> {
        let rank = |view: &View| self.request.views.iter().position(|&asked| asked == view.info);
        views.sort_by_key(|view| (view.unit.is_none(), view.unit, rank(view)));
        for view in &mut views {
            foci.iter().for_each(|focus| focus.narrow(view, units));
        }
        let Some(folder) = &self.folder else {
            let colour = Colour::of(&io::stdout());
            let write = |out: &mut dyn Write| self.write(out, &views, foci, units, colour);
            return Destination::StandardOutput.write_with(Content::View, write);
        };
        fs::create_dir_all(folder).map_err(|error| Error::io("create", folder, error))?;
        let mut taken = HashSet::new();
        for view in views.chunks(1) {
            let file = Destination::File(folder.join(self.file_name(&view[0], units, &mut taken)));
            file.write_with(Content::View, |out| self.write(out, view, foci, units, Colour::Plain))?;
        }
        Ok(())
    }

    fn write(
        &self,
        out: &mut dyn Write,
        views: &[View],
        foci: &[Focus],
        units: &Units,
        colour: Colour,
    ) -> io::Result<()> {
        if self.format == Format::Json {
            return json::write(out, views, units);
        }
        let sources: Vec<String> = foci.iter().map(Focus::to_string).collect();
        let out_of_focus = format!("nothing here comes from {}", sources.join(" and "));
        for (index, view) in views.iter().enumerate() {
            let when_empty = if foci.is_empty() { view.info.when_empty } else { &out_of_focus };
            if index > 0 {
                writeln!(out)?;
            }
            match self.format {
                Format::Dot => dot::write(out, view, when_empty, units)?,
                _ => text::write(out, view, when_empty, units, colour)?,
            }
        }
        Ok(())
    }

    /// `main.ast.txt`, or `link.txt`. A second `main.c` adds its number on the command line: `main.2.ast.txt`.
    fn file_name(&self, view: &View, units: &Units, taken: &mut HashSet<String>) -> String {
        let suffix = match self.format {
            Format::Text => "txt",
            Format::Json => "json",
            Format::Dot => "dot",
        };
        let ending = format!("{}.{suffix}", view.info.name);
        let Some(unit) = view.unit else { return ending };
        let mut stem = Path::new(units.name(unit)).file_stem().unwrap_or_default().display().to_string();
        while !taken.insert(format!("{stem}.{ending}")) {
            stem += &format!(".{}", unit.index() + 1);
        }
        format!("{stem}.{ending}")
    }
}

fn check_view(view: &ViewInfo, format: Format, last_stage: Stage) -> Result<()> {
    if view.stage > last_stage {
        let message = format!("the command stops before the `{}` view is made", view.name);
        Err(Error::new(message).help("leave out `-E`, `-fsyntax-only`, `-S` or `-c`"))
    } else if format == Format::Dot && view.shape == Shape::Listing {
        let drawn: Vec<_> = views::all().filter(|view| view.shape != Shape::Listing).map(|view| view.name).collect();
        Err(Error::new(format!("the `{}` view is no tree or graph, so DOT cannot draw it", view.name))
            .help(format!("DOT draws {}", drawn.join(", "))))
    } else {
        Ok(())
    }
}
