//! A large program with almost no headers or macros, which weighs on the parser and the back end.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

pub fn write(path: &Path, functions: u32) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    writeln!(out, "#include <stdio.h>\nstruct state {{ unsigned sum, cells[16]; double mean; }};")?;
    for number in 0..functions {
        function(&mut out, number)?;
    }
    writeln!(
        out,
        "int main(void) {{\n    static struct state s;\n    for (unsigned round = 0; round < 100; round++) {{"
    )?;
    for number in 0..functions {
        writeln!(out, "        s.sum += step{number}(&s, s.sum ^ round);")?;
    }
    writeln!(out, "    }}\n    printf(\"%u %.3f\\n\", s.sum, s.mean);\n    return 0;\n}}")?;
    out.flush()
}

fn function(out: &mut impl Write, number: u32) -> io::Result<()> {
    let (factor, shift, rounds) = (number * 2 + 3, number % 13 + 1, number % 7 + 4);
    writeln!(
        out,
        "static unsigned step{number}(struct state *s, unsigned x) {{
    unsigned total = {number};
    for (int i = 0; i < {rounds}; i++) {{
        x = x * {factor}u + s->cells[(x >> {shift}) & 15];
        switch (x >> 30) {{
        case 0: total += x % {factor}u; break;
        case 1: total ^= x << {shift}; break;
        default: s->cells[i] = total > x ? total - x : x - total;
        }}
    }}
    if (total & 1 && x != 0) s->mean = (s->mean + (total & 1023)) / 2;
    return total;
}}"
    )
}
