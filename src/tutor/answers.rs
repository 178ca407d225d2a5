//! The sheet on which a student writes predictions: `answers.txt`.

use super::exercise::Question;

pub const SHEET: &str = "answers.txt";

/// Each question as a comment, and then its number with whatever `answer` gives.
pub fn sheet(questions: &[Question], answer: impl Fn(&Question) -> &str) -> String {
    let entries = questions.iter().zip(1..).map(|(question, number)| {
        let comment: String = question.ask.lines().map(|line| format!("# {line}\n")).collect();
        format!("{comment}{number}: {}\n", answer(question))
    });
    entries.collect::<Vec<_>>().join("\n")
}

/// The answer to each of `count` questions, empty if there is none. One may go on over several lines.
pub fn read(sheet: &str, count: usize) -> Vec<String> {
    let mut answers = vec![String::new(); count];
    let mut current = None;
    for line in sheet.lines().map(str::trim).filter(|line| !line.starts_with('#')) {
        let numbered = numbered(line).filter(|&(index, _)| index < count);
        current = numbered.map(|(index, _)| index).or(current);
        if let Some(index) = current {
            answers[index].extend([numbered.map_or(line, |(_, rest)| rest), " "]);
        }
    }
    answers
}

/// The index of the question that `line` starts with, as `2:`, `2.` or `2)`, and the rest. `2.5` is only a number.
fn numbered(line: &str) -> Option<(usize, &str)> {
    let after = line.trim_start_matches(|character: char| character.is_ascii_digit());
    let index = line[..line.len() - after.len()].parse::<usize>().ok()?.checked_sub(1)?;
    let rest = [":", ". ", ") "].iter().find_map(|mark| after.trim_start().strip_prefix(mark))?;
    Some((index, rest))
}

#[cfg(test)]
mod tests {
    #[test]
    fn answers_are_found_however_they_are_numbered() {
        let answers = super::read("# Why?\n3) c\n1:\n2.5\n# 2: no\n2. b", 4);
        assert_eq!(answers.iter().map(|answer| answer.trim()).collect::<Vec<_>>(), ["2.5", "b", "c", ""]);
    }
}
