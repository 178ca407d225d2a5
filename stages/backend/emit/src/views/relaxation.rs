//! The `relaxation` view.

use rcc_codegen::{Line, Step};
use rcc_source::{Span, Table};
use rcc_view::{Role, Row, Style, ViewBuilder, counted};
use rcc_x86::{Inst, JumpForm, Label};

use super::Subject;
use crate::{Code, Jumps};

/// A jump as it ended up.
struct Jump {
    inst: Inst,
    span: Span,
    size: u32,
    distance: i64,
}

fn jumps(code: &Code) -> Vec<Jump> {
    let listing = code.listing();
    let lines = || listing.machine.lines.iter().zip(listing.offsets.windows(2));
    let mut labels: Table<Label, u32> = vec![0; listing.machine.label_count].into();
    for (line, bounds) in lines() {
        if let Step::Label(label) = line.step {
            labels[label] = bounds[0];
        }
    }
    let jump = |(line, bounds): (&Line, &[u32])| {
        let (Step::Inst(inst), Some((_, target))) = (line.step, line.as_jump()) else { return None };
        Some(Jump {
            inst,
            span: line.span,
            size: bounds[1] - bounds[0],
            distance: i64::from(labels[target]) - i64::from(bounds[1]),
        })
    };
    lines().filter_map(jump).collect()
}

impl Subject<'_> {
    pub(super) fn relaxation(&self, view: &mut ViewBuilder, code: &Code) {
        let (jumps, growth, short) = (jumps(code), &code.listing().growth, JumpForm::Short.size(None));
        view.push(self.heading(code).text(Style::Faint, format_args!(": {}", counted(jumps.len(), "jump"))));
        if jumps.is_empty() {
            return;
        }
        let step = |title: String| Row::new(1).role(Role::Step).at(code.span).text(Style::Keyword, title);
        let entry = |jump: &Jump| self.instruction(Row::new(2).at(jump.span), code, &jump.inst);
        let mut size = code.bytes.len() as u32 - growth.iter().map(|grown| jumps[grown.jump].size - short).sum::<u32>();
        let start = step("start".into()).text(Style::Faint, format_args!(": {size} bytes"));
        view.push(start.because(match self.options.jumps {
            Jumps::Shortest => "every jump takes 2 bytes, and reaches from -128 to +127",
            Jumps::AlwaysLong => "every jump is long, as -mrelax-all asks",
        }));

        for round in growth.chunk_by(|a, b| a.round == b.round) {
            size += round.iter().map(|grown| jumps[grown.jump].size - short).sum::<u32>();
            view.push(step(format!("round {}", round[0].round)).text(Style::Faint, format_args!(": {size} bytes")));
            for grown in round {
                let row = entry(&jumps[grown.jump])
                    .column(Style::Bad, format_args!("{short} → {} bytes", jumps[grown.jump].size));
                let cause = if grown.round > 1 { "a jump in between grew, so " } else { "" };
                view.push(row.because(format_args!("{cause}its target is {:+} bytes away", grown.distance)));
            }
        }

        view.push(
            step("settled".into())
                .text(Style::Faint, format_args!(": {size} bytes"))
                .because("every jump reaches its target"),
        );
        for jump in &jumps {
            let style = if jump.size == short { Style::Good } else { Style::Plain };
            view.push(
                entry(jump)
                    .column(style, counted(jump.size, "byte"))
                    .column(Style::Value, format_args!("{:+}", jump.distance)),
            );
        }
    }
}
