//! The README's picture, which is a snapshot like any other. To draw it again:
//!
//! ```sh
//! INSTA_UPDATE=always cargo test --test explorer picture
//! ```

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use rcc::explorer::Workbench;

use crate::user::User;

/// Of a character cell, in pixels.
const WIDTH: usize = 9;
const HEIGHT: usize = 18;
const MARGIN: usize = 12;
const INK: &str = "#d8dade";
const PAPER: &str = "#16181d";

/// Fonts leave gaps between these characters, so they are drawn: each with the sides of its cell that it touches.
const LINES: [(&str, &str); 11] = [
    ("─━", "lr"),
    ("│┃", "ud"),
    ("┌╭┏", "dr"),
    ("┐╮┓", "dl"),
    ("└╰┗", "ur"),
    ("┘╯┛", "ul"),
    ("├", "udr"),
    ("┤", "udl"),
    ("┬", "dlr"),
    ("┴", "ulr"),
    ("┼", "udlr"),
];
const HEAVY: &str = "━┃┏┓┗┛";

#[test]
fn picture() {
    let gcd = include_str!("../../tutorials/examples/gcd.c");
    let mut user = User::at(Workbench::open_text(Vec::new(), "gcd.c", gcd).unwrap());
    user.resize(104, 38).press("bbjjjjj");
    assert!(user.linked().iter().any(|row| row.contains("rem")), "{}", user.screen());
    insta::with_settings!({ snapshot_path => "../../snapshots/explorer", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_binary_snapshot!("picture.svg", svg(user.buffer()).into_bytes());
    });
    assert!(include_str!("../../README.md").contains("(snapshots/explorer/picture.snap.svg)"));
}

fn svg(buffer: &Buffer) -> String {
    let columns = usize::from(buffer.area.width);
    let (width, height) = (columns * WIDTH + 2 * MARGIN, usize::from(buffer.area.height) * HEIGHT + 2 * MARGIN);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='{width}' \
         font-family='Menlo, Consolas, DejaVu Sans Mono, monospace' font-size='15'>\n\
         <rect width='{width}' height='{height}' rx='8' fill='{PAPER}'/>\n"
    );
    for (row, cells) in buffer.content.chunks(columns).enumerate() {
        let mut x = MARGIN;
        for run in cells.chunk_by(|a, b| a.style() == b.style()) {
            draw_run(&mut svg, run, x, MARGIN + row * HEIGHT).unwrap();
            x += run.len() * WIDTH;
        }
        svg.push('\n');
    }
    svg + "</svg>\n"
}

/// Draws cells that have one style.
fn draw_run(svg: &mut String, run: &[Cell], left: usize, top: usize) -> std::fmt::Result {
    let has = |modifier| run[0].modifier.contains(modifier);
    let (mut ink, mut paper) = (hex(run[0].fg, INK), hex(run[0].bg, PAPER));
    if has(Modifier::REVERSED) {
        (ink, paper) = (paper, ink);
    }
    ink += if has(Modifier::DIM) { "90" } else { "" };
    if paper != PAPER {
        let width = run.len() * WIDTH;
        write!(
            svg,
            "<rect x='{left}' y='{top}' width='{width}' height='{HEIGHT}' fill='{paper}' shape-rendering='crispEdges'/>"
        )?;
    }
    let (mut text, mut places, mut paths) = (String::new(), Vec::new(), [String::new(), String::new()]);
    for (symbol, x) in run.iter().map(Cell::symbol).zip((left..).step_by(WIDTH)).filter(|&(symbol, _)| symbol != " ") {
        match LINES.iter().find(|(symbols, _)| symbols.contains(symbol)) {
            Some((_, sides)) => {
                paths[usize::from(HEAVY.contains(symbol))].extend(sides.chars().map(|side| stroke(side, x, top)))
            }
            None if symbol == "▌" => paths[1] += &(stroke('u', x, top) + &stroke('d', x, top)),
            None => {
                text += &symbol.replace('&', "&amp;").replace('<', "&lt;");
                places.push(x.to_string());
            }
        }
    }
    for (path, thickness) in paths.iter().zip(1..).filter(|(path, _)| !path.is_empty()) {
        write!(svg, "<path d='{path}' stroke='{ink}' stroke-width='{thickness}'/>")?;
    }
    if !text.is_empty() {
        let weight = if has(Modifier::BOLD) { " font-weight='bold'" } else { "" };
        write!(svg, "<text x='{}' y='{}' fill='{ink}'{weight}>{text}</text>", places.join(" "), top + HEIGHT - 4)?;
    }
    Ok(())
}

/// From the middle of a cell to one of its sides.
fn stroke(side: char, left: usize, top: usize) -> String {
    let end = match side {
        'u' => format!("V{top}"),
        'd' => format!("V{}", top + HEIGHT),
        'l' => format!("H{left}"),
        _ => format!("H{}", left + WIDTH),
    };
    format!("M{}.5 {}.5{end}", left + WIDTH / 2, top + HEIGHT / 2)
}

/// Of xterm's 256 colours, the themes use the cube (16 to 231) and the greys.
fn hex(colour: Color, default: &str) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        Color::Indexed(index @ 16..=231) => [36, 6, 1].map(|weight| level((index - 16) / weight % 6)),
        Color::Indexed(index @ 232..) => [8 + 10 * (index - 232); 3],
        _ => return default.into(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
