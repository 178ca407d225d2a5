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
        let numbered = line.split_once(':').and_then(|(number, rest)| {
            Some((number.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < count)?, rest))
        });
        current = numbered.map(|(index, _)| index).or(current);
        if let Some(index) = current {
            answers[index].extend([numbered.map_or(line, |(_, rest)| rest), " "]);
        }
    }
    answers
}
