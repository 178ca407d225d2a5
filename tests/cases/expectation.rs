//! What a case's comments expect of it. `book/src/tests.md` lists the kinds of comment.

#[derive(Debug, Default)]
pub struct Expectation {
    pub flags: Vec<String>,
    pub stdout: String,
    pub status: i32,
    pub diagnostics: Vec<Diagnostic>,
    /// What some help or note must say.
    advice: Vec<String>,
}

#[derive(Debug)]
pub struct Diagnostic {
    severity: &'static str,
    /// In the case's own file.
    line: Option<usize>,
    text: String,
}

const SEVERITIES: [&str; 2] = ["error", "warning"];

impl Expectation {
    pub fn read(source: &str) -> Result<Expectation, String> {
        let mut expected = Expectation::default();
        for (line, text) in (1..).zip(source.lines()) {
            if let Some(printed) = text.split_once("// stdout:").map(|(_, printed)| printed) {
                expected.stdout.extend([printed.strip_prefix(' ').unwrap_or(printed), "\n"]);
                continue;
            }
            for comment in text.replace("/* ", "// ").split("// ").skip(1) {
                if let Some((key, value)) = comment.split_once(':') {
                    expected.add(key, value.trim().trim_end_matches("*/").trim_end(), line)?;
                }
            }
        }
        Ok(expected)
    }

    fn add(&mut self, key: &str, value: &str, line: usize) -> Result<(), String> {
        let (word, place) = key.split_once(' ').unwrap_or((key, ""));
        match (SEVERITIES.into_iter().find(|severity| *severity == word), key) {
            (Some(severity), _) => {
                let line = match place {
                    _ if value.is_empty() => {
                        return Err(format!("line {line} does not say which {severity} it expects"));
                    }
                    "" => Some(line),
                    "below" => Some(line + 1),
                    "anywhere" => None,
                    _ => return Err(format!("line {line}: `{key}` is no kind of expectation")),
                };
                self.diagnostics.push(Diagnostic { severity, line, text: value.into() });
            }
            (None, "flags") => self.flags.extend(value.split_whitespace().map(String::from)),
            (None, "advice") => self.advice.push(value.into()),
            (None, "stdout") => self.stdout.extend([value, "\n"]),
            (None, "status") => self.status = value.parse().map_err(|_| format!("`{value}` is no status"))?,
            _ => {}
        }
        Ok(())
    }

    pub fn has_error(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == "error")
    }

    /// How what rcc `said` about `file` differs from what is expected.
    pub fn faults_in(&self, said: &str, file: &str) -> Vec<String> {
        let mut unexpected = diagnostics_in(said, file);
        let mut faults = Vec::new();
        for expected in &self.diagnostics {
            match unexpected.iter().position(|actual| expected.is_met_by(actual)) {
                Some(index) => drop(unexpected.remove(index)),
                None => faults.push(format!("missing {expected}")),
            }
        }
        let is_advice =
            |line: &&str| ["help: ", "note: ", "= help: "].iter().any(|it| line.trim_start().starts_with(it));
        let unsaid = self.advice.iter().filter(|&text| !said.lines().filter(is_advice).any(|line| line.contains(text)));
        faults.extend(unsaid.map(|text| format!("missing advice: {text}")));
        faults.extend(unexpected.iter().map(|diagnostic| format!("unexpected {diagnostic}")));
        faults
    }
}

impl Diagnostic {
    fn is_met_by(&self, actual: &Diagnostic) -> bool {
        self.severity == actual.severity
            && (self.line.is_none() || self.line == actual.line)
            && actual.text.contains(&self.text)
    }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let place = self.line.map_or(String::new(), |line| format!(" on line {line}"));
        write!(f, "{}{place}: {}", self.severity, self.text)
    }
}

/// Each is a line `error: text`, followed by ` --> file:line:column` if it has a place.
fn diagnostics_in(said: &str, file: &str) -> Vec<Diagnostic> {
    let followers = said.lines().skip(1).chain([""]);
    let read = |(title, next): (&str, &str)| {
        let (word, text) = title.split_once(": ")?;
        let severity = SEVERITIES.into_iter().find(|severity| *severity == word)?;
        let place = next.trim_start().strip_prefix(&format!("--> {file}:"));
        let line = place.and_then(|place| place.split(':').next()?.parse().ok());
        Some(Diagnostic { severity, line, text: text.into() })
    };
    said.lines().zip(followers).filter_map(read).collect()
}
