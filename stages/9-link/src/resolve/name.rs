//! A symbol's name as it was declared, taken apart.

use crate::message::shown_symbol;

pub struct Name<'a> {
    pub raw: &'a [u8],
    pub whole: String,
    /// With no result, template arguments or parameters: `Stack::push`.
    pub path: String,
}

impl<'a> Name<'a> {
    pub fn of(raw: &'a [u8]) -> Self {
        let whole = shown_symbol(raw);
        let head = whole.replace("(anonymous namespace)::", "");
        let (head, operator) = head.split_at(head.find("operator").or(head.find('(')).unwrap_or(head.len()));
        let mut depth = 0;
        let is_outside = |&letter: &char| {
            depth += i32::from(matches!(letter, '<' | '[')) - i32::from(matches!(letter, '>' | ']'));
            depth == 0 && !matches!(letter, '>' | ']')
        };
        let head: String = head.chars().filter(is_outside).collect();
        let path =
            [head.rsplit(' ').next().unwrap_or_default(), operator.split('(').next().unwrap_or_default()].concat();
        Name { raw, whole, path }
    }

    pub fn is_mangled(&self) -> bool {
        self.raw.starts_with(b"_Z")
    }

    pub fn last(&self) -> &str {
        self.path.rsplit("::").next().unwrap_or_default()
    }

    /// Whether it is an instance of a template of the user's, or a member of one.
    pub fn is_instance(&self) -> bool {
        let before_parameters = self.whole.split_once('(').map_or("", |it| it.0);
        before_parameters.split("operator").next().is_some_and(|it| it.contains('<')) && !self.path.starts_with("std::")
    }
}
