//! Reads a `.ir` file. Whatever it accepts has been verified, and each error points at its place in the text.

mod function;
mod instruction;
mod node;
mod symbols;

use std::ops::Range;

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use rcc_diagnostics::Diagnostic;
use rcc_source::{Names, Span};

use crate::{CodeModel, Module, Whole};
use node::Node;

rcc_diagnostics::kinds! {
    Backend:
    BAD_IR = Error "bad-ir";
}

#[derive(pest_derive::Parser)]
#[grammar = "text/read/grammar.pest"]
struct Grammar;

type Read<T> = Result<T, Diagnostic>;

/// `locate` gives the span of a range of bytes of `text`.
pub fn read(
    text: &str,
    locate: &dyn Fn(Range<usize>) -> Span,
    code_model: CodeModel,
    names: &mut Names,
) -> Result<Whole, Diagnostic> {
    let file = Grammar::parse(Rule::file, text).map_err(|error| syntax_error(&error, text, locate))?;
    let items: Vec<Node> = file.flat_map(|file| file.into_inner()).map(|pair| Node::new(pair, locate)).collect();
    // Code needs to know how each symbol is reached, and data where each label is.
    let mut module = Module::new(code_model);
    symbols::declare_all(&mut module, &items)?;
    let (mut functions, mut labels) = (Vec::new(), symbols::Labels::new());
    for item in items.iter().filter(|item| item.rule() == Rule::function) {
        functions.push(function::read(item, &mut module, names, &mut labels)?);
    }
    symbols::fill_all(&mut module, &items, &labels)?;
    Ok(Whole { module, functions })
}

fn syntax_error(error: &pest::error::Error<Rule>, text: &str, locate: &dyn Fn(Range<usize>) -> Span) -> Diagnostic {
    let (InputLocation::Pos(start) | InputLocation::Span((start, _))) = error.location;
    let length = text[start..].find(char::is_whitespace).unwrap_or(text.len() - start);
    let ErrorVariant::ParsingError { positives, .. } = &error.variant else {
        return BAD_IR.at(locate(start..start + length), "this cannot be read as IR");
    };
    let mut expected: Vec<&str> = positives.iter().map(|&rule| describe(rule)).collect();
    expected.sort_unstable();
    expected.dedup();
    let error = BAD_IR.at(locate(start..start + length), format!("expected {}", expected.join(" or ")));
    match positives.contains(&Rule::terminator) {
        true => error.help("each block ends in `jump`, `branch`, `switch`, `return` or `unreachable`"),
        false => error.help("`rcc --emit-ir FILE.c -o -` shows how IR is written"),
    }
}

fn describe(rule: Rule) -> &'static str {
    match rule {
        Rule::line_end | Rule::promise | Rule::call_word | Rule::expectation | Rule::purpose => "the end of the line",
        Rule::ty | Rule::result | Rule::argument | Rule::parameter | Rule::ellipsis => "a type such as `i32`",
        Rule::operand | Rule::temporary => "a value such as `%1` or `7`",
        Rule::label | Rule::block_address => "a block's name",
        Rule::memory | Rule::offset | Rule::sign => "an address such as `[%1+4]`",
        Rule::input => "an input such as `[b0: %1]`",
        Rule::number | Rule::case | Rule::bytes => "a number",
        Rule::name | Rule::symbol | Rule::slot_address | Rule::plain_name => "a name",
        Rule::string => "a string",
        Rule::attribute | Rule::words => "an attribute such as `align 8`",
        Rule::clause => "`catch`, `catch-all` or `cleanup`",
        Rule::terminator => "a terminator",
        Rule::instruction | Rule::load | Rule::store | Rule::conversion | Rule::phi | Rule::call | Rule::simple => {
            "an instruction"
        }
        Rule::landing_pad | Rule::access | Rule::conversion_kind | Rule::mnemonic => "an instruction",
        Rule::block => "a label such as `b0:`",
        Rule::slot => "a slot",
        _ => "a definition such as `function`",
    }
}
