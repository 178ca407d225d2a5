//! The markup of listings and figures. `book/book.css` gives them their look.

use crate::passage::GAP;

/// A whole file, with the numbers by which commands and messages name its lines.
pub fn file(name: &str, language: &str, text: &str) -> String {
    let numbers: String = (1..=text.trim_end().lines().count()).map(|number| format!("{number}<br>")).collect();
    code(name, &format!("<div class=\"line-numbers\" aria-hidden=\"true\">{numbers}</div>"), language, text)
}

pub fn excerpt(name: &str, text: &str) -> String {
    code(name, "", "rust", text)
}

/// The text stays a fenced block so that mdBook colours it.
fn code(name: &str, margin: &str, language: &str, text: &str) -> String {
    let fenced = format!("~~~~~~{language}\n{}\n~~~~~~", text.trim_end());
    format!("<div class=\"file-name\">{}</div><div class=\"file\">{margin}\n\n{fenced}\n\n</div>\n", escaped(name))
}

/// Markdown leaves whatever is inside `<pre>` alone.
pub fn terminal(exchanges: &str) -> String {
    format!("<pre class=\"terminal\"><samp>{exchanges}</samp></pre>\n")
}

pub fn exchange(command: &str, output: &str) -> String {
    format!("<kbd>{}</kbd>\n", escaped(command)) + &output.lines().map(output_line).collect::<String>()
}

/// Sets apart a view's title and the reasons in its margin.
fn output_line(line: &str) -> String {
    let start = if line.starts_with("== ") || line == GAP { 0 } else { line.find('←').unwrap_or(line.len()) };
    match line.split_at(start) {
        (plain, "") => escaped(plain) + "\n",
        (plain, aside) => format!("{}<i>{}</i>\n", escaped(plain), escaped(aside)),
    }
}

pub fn drawing(command: &str, url: &str, caption: &str) -> String {
    let image = format!("<a href=\"{url}\"><img src=\"{url}\" alt=\"{}\"></a>", escaped(caption));
    figure(&image, &escaped(caption), command)
}

pub fn page(command: &str, url: &str, caption: &str) -> String {
    let caption = escaped(caption);
    let frame = format!("<iframe src=\"{url}\" title=\"{caption}\" loading=\"lazy\"></iframe>");
    figure(&frame, &format!("{caption} <a href=\"{url}\">Open it at full size.</a>"), command)
}

fn figure(content: &str, caption: &str, command: &str) -> String {
    format!("<figure>{content}<figcaption>{caption}<br><code>{}</code></figcaption></figure>\n", escaped(command))
}

fn escaped(text: &str) -> String {
    let mut html = String::new();
    pulldown_cmark_escape::escape_html(&mut html, text).expect("writing to memory cannot fail");
    html
}
