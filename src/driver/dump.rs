//! `--dump-stage` and the flags that go with it.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rcc_link::Message;
use rcc_source::Id;
use rcc_view::{Folding, Request, Shape, Stage, View, ViewInfo};

use super::options::{Format, OwnFlags};
use super::output::{Content, Destination};
use crate::error::{Error, Result};
use crate::pipeline::Compiled;
use crate::render::html::Page;
use crate::render::{Colour, Units, dot, json, svg, text};
use crate::views::{self, Focus, Function, Place};

pub struct Dump {
    pub request: Request,
    pub places: Vec<Place>,
    format: Format,
    folder: Option<PathBuf>,
}

impl Dump {
    /// `None` if no view is asked for. The command goes no further than `last_stage`.
    pub fn new(flags: &OwnFlags, last_stage: Stage) -> Result<Option<Dump>> {
        if !flags.asks_for_views() {
            return Ok(None);
        }
        let format = flags.dump_format.unwrap_or(Format::Text);
        let list = if flags.dump_stage.is_empty() { "all".into() } else { flags.dump_stage.join(",") };
        let views = views::select(&list, |view| check_view(view, format, last_stage))?;
        let folding = if flags.dump_system { Folding::Unfolded } else { Folding::Folded };
        Ok(Some(Dump {
            request: Request { views, folding, function: flags.dump_function.clone(), region: None },
            places: flags.follow.iter().cloned().map(Place::relative).collect(),
            format,
            folder: flags.dump_dir.clone(),
        }))
    }

    /// `-o` names the program, so `--dump-format=html -o page.html` would put an executable where the page was meant.
    pub fn check_output(&self, output: &Path) -> Result<()> {
        if output.extension().is_none_or(|suffix| suffix != self.format.suffix()) {
            return Ok(());
        }
        let help = format!("views go to standard output: write `> {}`", output.display());
        Err(Error::new("`-o` names the compiled program, not the views").help(help))
    }

    /// Finding a function's text takes a parse, even for the views of earlier phases.
    pub fn last_stage(&self) -> Stage {
        let parse = self.request.function.as_ref().map(|_| Stage::Compile);
        self.request.views.iter().map(|view| view.stage).chain(parse).max().unwrap_or(Stage::Charset)
    }

    /// Puts `views` unit by unit, in the order in which they were asked for and with the whole program's last, and keeps
    /// only the rows that are wanted. Gives what they were narrowed to.
    pub fn arrange(&self, views: &mut [View], compiled: &[Compiled], units: &Units) -> Result<Vec<Focus>> {
        let definitions = compiled.iter().flat_map(|unit| unit.definitions.clone()).collect();
        let function = self.request.function.clone().map(|name| Focus::Function(Function { name, definitions }));
        let places = (!self.places.is_empty()).then(|| Focus::Places(self.places.clone()));
        let foci: Vec<Focus> = function.into_iter().chain(places).collect();
        // After an error, the function or the file may just not have been reached.
        if !units.iter().any(|unit| unit.diagnostics.has_errors()) {
            foci.iter().try_for_each(|focus| focus.check(units))?;
        }
        let rank = |view: &View| self.request.views.iter().position(|&asked| asked == view.info);
        views.sort_by_key(|view| (view.unit.is_none(), view.unit, rank(view)));
        foci.iter().for_each(|focus| focus.narrow(views, units));
        Ok(foci)
    }

    /// A page also shows what the units and the linker have `said`.
    pub fn show(&self, mut views: Vec<View>, compiled: &[Compiled], units: &Units, said: &[Message]) -> Result<()> {
        let sources: Vec<String> = self.arrange(&mut views, compiled, units)?.iter().map(Focus::to_string).collect();
        let is_folded =
            self.request.folding == Folding::Folded && self.places.iter().any(|place| place.is_system(units));
        let hint = if is_folded { ", unless it is folded: add `--dump-system`" } else { "" };
        let when_empty = |view: &View| match sources[..] {
            [] => view.info.when_empty.to_owned(),
            _ => format!("nothing here comes from {}{hint}", sources.join(" and ")),
        };
        let whole =
            Page { views: &views, when_empty: &when_empty, units, link_messages: said, folding: self.request.folding };
        let Some(folder) = &self.folder else {
            return self.write(&whole, &Destination::StandardOutput, Colour::of(&io::stdout()));
        };
        fs::create_dir_all(folder).map_err(|error| Error::io("create", folder, error))?;
        let mut taken = HashSet::new();
        for views in views.chunks(1) {
            let file = Destination::File(folder.join(self.file_name(&views[0], units, &mut taken)));
            self.write(&Page { views, ..whole }, &file, Colour::Plain)?;
        }
        Ok(())
    }

    /// What is too large for its format is refused before anything is written.
    fn write(&self, page: &Page, destination: &Destination, colour: Colour) -> Result<()> {
        let Page { views, when_empty, units, .. } = *page;
        let each = |write: &dyn Fn(&mut dyn Write, &View) -> io::Result<()>| {
            destination.write_with(Content::View, |out| {
                views.iter().enumerate().try_for_each(|(index, view)| {
                    out.write_all(if index > 0 { b"\n" } else { b"" })?;
                    write(out, view)
                })
            })
        };
        match self.format {
            Format::Text => each(&|out, view| text::write(out, view, &when_empty(view), units, colour)),
            Format::Dot => each(&|out, view| dot::write(out, view, &when_empty(view), units)),
            Format::Json => destination.write_with(Content::View, |out| json::write(out, views, units)),
            Format::Svg => {
                let document = svg::document(views, when_empty, units)?;
                destination.write_with(Content::View, |out| out.write_all(document.as_bytes()))
            }
            Format::Html => page.check().and_then(|()| destination.write_with(Content::View, |out| page.write(out))),
        }
    }

    /// `main.ast.txt`, or `link.txt`. A second `main.c` adds its number on the command line: `main.2.ast.txt`.
    fn file_name(&self, view: &View, units: &Units, taken: &mut HashSet<String>) -> String {
        let ending = format!("{}.{}", view.info.name, self.format.suffix());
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
    } else if matches!(format, Format::Dot | Format::Svg) && view.shape == Shape::Listing {
        let drawn: Vec<_> = views::all().filter(|view| view.shape != Shape::Listing).map(|view| view.name).collect();
        Err(Error::new(format!("the `{}` view is no tree or graph, so it cannot be drawn", view.name))
            .help(format!("DOT and SVG draw {}", drawn.join(", "))))
    } else {
        Ok(())
    }
}
