//! The ways that leave out the parser: for `-E`, and for assembly and IR as input.

use rcc_dialect::Library;
use rcc_emit::Allocation;
use rcc_ir::Whole;
use rcc_lex::PpKind;
use rcc_preprocess::{Form, Preprocessor};
use rcc_source::{Origin, UnitId};
use rcc_view::Stage;

use super::{Compiled, Goal, Options, Source};
use crate::error::Result;
use crate::{backend, parallel};

impl Compiled {
    /// Runs the preprocessor to its end, and gives the text if that is the goal.
    pub(super) fn only_preprocess(&mut self, mut preprocessor: Preprocessor, goal: Goal) -> Option<Vec<u8>> {
        let mut text = None;
        if let Goal::Preprocessed(output) = goal {
            preprocessor.print(output, text.insert(Vec::new()), &mut self.unit).expect("writing to memory cannot fail");
        } else {
            while preprocessor.next(&mut self.unit).kind != PpKind::End {}
        }
        self.keep_preprocessor(preprocessor);
        text
    }

    /// A file of assembly goes from phase 4, or from no phase at all, straight to the assembler.
    pub(super) fn assemble(
        &mut self,
        mut preprocessor: Preprocessor,
        form: Form,
        goal: Goal,
        options: &Options,
    ) -> Option<Vec<u8>> {
        let unit = &mut self.unit;
        let statements = if form == Form::Assembly {
            let mut lines = rcc_assemble::Lines::default();
            for (line, span) in preprocessor.lines(unit) {
                lines.start_line(span);
                lines.text += line;
            }
            lines.statements()
        } else {
            let file = unit.sources.files().rows().first()?;
            rcc_assemble::statements(file.text.physical(), |bytes| file.span_of_physical(bytes))
        };
        self.keep_preprocessor(preprocessor);
        let unit = &mut self.unit;
        if unit.diagnostics.has_errors() {
            return None;
        }
        let folders = [&options.preprocess.folders.user[..], &options.assembler_folders].concat();
        let output = rcc_emit::assemble(&statements, &folders, &options.backend, unit, &options.request)?;
        self.keep(output, goal)
    }

    /// A file of IR is only opened and decoded, and goes straight to the back end.
    pub(super) fn read_ir(&mut self, preprocessor: Preprocessor, goal: Goal, options: &Options) -> Option<Vec<u8>> {
        self.keep_preprocessor(preprocessor);
        let unit = &mut self.unit;
        let file = unit.sources.files().rows().first()?;
        let whole = rcc_ir::read(
            file.text.physical(),
            &|bytes| file.span_of_physical(bytes),
            options.lower.code_model,
            &mut unit.names,
        );
        let whole = whole.map_err(|error| unit.report(error)).ok().filter(|_| goal.reaches(Stage::Backend))?;
        let is_named = |own: &str| options.request.function.as_ref().is_some_and(|name| name.to_string() == own);
        let named = whole.functions.iter().filter(|it| is_named(&it.name));
        self.definitions = named.map(|it| Origin { unit: unit.id, span: it.span }).collect();
        let output = backend::from_ir(whole, goal, options, unit)?;
        self.keep(output, goal)
    }
}

/// Compiles the IR that several objects carry as one unit, which gets the number `index`. `None` if two of them define the
/// same symbol.
pub(crate) fn compile_merged(
    units: Vec<(Whole, Library)>,
    index: usize,
    options: &Options,
) -> Result<Option<Compiled>> {
    let library =
        if units.iter().all(|&(_, it)| it == Library::Standard) { Library::Standard } else { Library::Unknown };
    let optimize = Some(rcc_optimize::Options { library, ..options.optimize.clone().unwrap_or_default() });
    let mut options = Options { optimize, carries_ir: false, ..options.clone() };
    options.backend.codegen.allocation = Allocation::Global;
    let merged = rcc_ir::merge(units.into_iter().map(|(whole, _)| whole).collect());
    let compiled = parallel::map(merged.into_iter().collect(), |_, whole| {
        let mut compiled = Compiled::new(UnitId::at(index), &Source::text("<link time>", ""), &options);
        let output = backend::from_ir(whole, Goal::Object, &options, &mut compiled.unit);
        Compiled { output: output.and_then(|output| compiled.keep(output, Goal::Object)), ..compiled }
    });
    Ok(compiled?.pop())
}
