//! C++ names that denote nothing or too much, and what may have been meant.

use rcc_diagnostics::Diagnostic;
use rcc_source::{Name, Span};
use rcc_tree::*;

use super::{Sought, closest};
use crate::cure::first_word;
use crate::{Checker, Identifier, kinds};

/// The standard library's commonest names, by header.
const STANDARD_NAMES: &[(&str, &str)] = &[
    ("iostream", "cout cin cerr clog endl"),
    ("string", "string getline to_string stoi stod"),
    ("vector", "vector"),
    ("map", "map multimap"),
    ("set", "set multiset"),
    ("unordered_map", "unordered_map"),
    ("array", "array"),
    ("memory", "unique_ptr shared_ptr weak_ptr make_unique make_shared"),
    ("algorithm", "sort find find_if min max min_element max_element reverse count count_if copy transform"),
    ("utility", "move forward pair make_pair swap"),
    ("fstream", "ifstream ofstream fstream"),
    ("sstream", "stringstream istringstream ostringstream"),
    ("iomanip", "setw setprecision setfill"),
    ("stdexcept", "runtime_error logic_error invalid_argument out_of_range"),
    ("functional", "function"),
    ("optional", "optional nullopt"),
    ("unordered_set", "unordered_set"),
    ("list", "list"),
    ("deque", "deque"),
    ("queue", "queue priority_queue"),
    ("stack", "stack"),
    ("tuple", "tuple make_tuple tie"),
    ("numeric", "accumulate iota gcd"),
    ("limits", "numeric_limits"),
    ("cmath", "sqrt pow fabs floor ceil round sin cos"),
    ("random", "mt19937 random_device uniform_int_distribution uniform_real_distribution"),
    ("string_view", "string_view"),
    ("variant", "variant visit"),
    ("thread", "thread"),
];

impl Checker<'_> {
    /// Reports a name that was not found, or is ambiguous. `scope` is its qualifier, or the class of its object.
    #[inline]
    pub fn require_found(&mut self, name: &WrittenName, scope: Option<Qualifier>) -> bool {
        let is_found = !name.found.is_empty() && !name.found.is_ambiguous;
        if !is_found {
            self.report_lookup(name, scope);
        }
        is_found
    }

    #[cold]
    fn report_lookup(&mut self, name: &WrittenName, scope: Option<Qualifier>) {
        if matches!(scope, Some(Qualifier::Type(ty)) if self.tree.is_error(ty)) {
            return;
        }
        if self.is_mute() {
            return self.report(kinds::UNDECLARED.at(name.span, ""));
        }
        let text = self.unqualified_text(name.name);
        let diagnostic = match scope {
            _ if name.found.is_ambiguous => {
                let ambiguous = kinds::AMBIGUOUS_NAME.at(name.span, format!("`{text}` has more than one meaning here"));
                let meanings = self.tree[name.found.entities].iter().map(|it| self.tree.span_of(it.entity));
                let (librarys, own): (Vec<_>, Vec<_>) = meanings.partition(|&it| self.is_in_library(it));
                let cure = "`using namespace` has brought in a library's name beside yours: give yours another";
                let ambiguous = ambiguous.help_if_any((!librarys.is_empty() && !own.is_empty()).then_some(cure));
                self.tree[name.found.entities].iter().take(4).fold(ambiguous, |so_far, it| {
                    so_far.note(self.tree.span_of(it.entity), format!("it could be {}", self.quoted_entity(it.entity)))
                })
            }
            Some(scope) => self.not_a_member(name, scope, &text),
            None => kinds::UNDECLARED.at(name.span, format!("`{text}` is not declared")),
        };
        match (name.name, scope) {
            (Unqualified::Identifier(word), None) if !name.found.is_ambiguous && !self.is_in_trial() => {
                let identifier = Identifier { name: word, span: name.span };
                let diagnostic = self.with_cxx_cure(diagnostic, identifier);
                self.report_unknown(identifier, diagnostic);
            }
            _ => self.report(diagnostic),
        }
    }

    fn not_a_member(&mut self, name: &WrittenName, scope: Qualifier, text: &str) -> Diagnostic {
        let (owner, described) = match scope {
            Qualifier::Namespace(NamespaceId::GLOBAL) => (Some(Owner::GLOBAL), "the global namespace".to_owned()),
            Qualifier::Namespace(id) => (Some(Owner::Namespace(id)), self.quoted_entity(Entity::Namespace(id))),
            Qualifier::Type(ty) => {
                let class = self.class_denoted(ty);
                if let Some(class) = class
                    .filter(|&it| self.tree[it].layout.is_none() && !self.tree.class_is(it, ClassFlags::BEING_DEFINED))
                {
                    let message = format!("{} is incomplete, so its member `{text}` is unknown", self.quoted(ty));
                    let undefined = "it is declared here, but its definition has not been seen";
                    return kinds::INCOMPLETE_TYPE.at(name.span, message).note(self.tree[class].span, undefined);
                }
                (class.map(Owner::Class).or(self.tree.enum_of(ty).map(Owner::Enum)), self.quoted(ty))
            }
        };
        let newer = match scope {
            _ if self.is_in_trial() => None,
            Qualifier::Type(class) => self.newer_member(class, text, name.span),
            Qualifier::Namespace(_) => self.newer_in_std(text, name.span).filter(|_| described == "`std`"),
        };
        if let Some(refusal) = newer {
            return refusal;
        }
        let missing = kinds::NO_SUCH_MEMBER.at(name.span, format!("{described} has no member named `{text}`"));
        if let Qualifier::Type(class) = scope
            && !self.is_in_trial()
            && let Some(native) = self.native_member(class, text)
        {
            return missing.help(format!("the nearest that it has is `{native}`"));
        }
        match standard_header(text).filter(|_| described == "`std`") {
            Some(header) => missing.help(format!("add `#include <{header}>`")),
            None => self.with_similar(missing, text, name.span, &Vec::from_iter(owner)),
        }
    }

    fn with_cxx_cure(&mut self, it: Diagnostic, Identifier { name, span }: Identifier) -> Diagnostic {
        let text = self.text(name).to_owned();
        if self.is_in_dependent_base(name) {
            let help = format!("a base that depends on a template parameter is not searched; write `this->{text}`");
            return it.help(help).fix(span.start.span(), "this->");
        }
        if self.may_search_for_similar() {
            if let Some((class, function)) = self.class_left_out(name) {
                let class = self.tree.type_name(self.tree[class].ty, &self.unit.names);
                let help = format!("it is a member of `{class}`, and this function is not: its name needs `{class}::`");
                return it.help(help).fix(function.start.span(), format!("{class}::"));
            }
            if let Some(misplaced) = self.with_misplaced(&it, Identifier { name, span }) {
                return misplaced;
            }
        }
        let member = self.name_after_scope(span).filter(|_| text == "std");
        let header = member.and_then(standard_header);
        if let Some(refusal) = member
            .and_then(|member| self.newer_in_std(member, span))
            .or_else(|| self.newer_by_header(&text, span).filter(|_| header.is_none()))
        {
            return refusal;
        }
        let is_public = |&&home: &&NamespaceId| {
            !self.tree[self.outermost_inline(home)].name.is_none_or(|it| self.text(it).starts_with('_'))
        };
        if let Some(&home) = self.members.homes(name).iter().find(is_public) {
            let scope = self.tree.entity_name(Entity::Namespace(self.outermost_inline(home)), &self.unit.names);
            if self.text_before(span).is_some_and(|it| it.ends_with(&format!("{scope}:"))) {
                let help = format!("write `{scope}::{text}`, with two colons: one makes `{scope}` a label");
                return it.help(help).fix(span.start.span(), ":");
            }
            let help =
                format!("did you mean `{scope}::{text}`? After `using namespace {scope};` the name would do alone");
            return it.help(help).fix(span.start.span(), format!("{scope}::"));
        }
        if let Some(header) = standard_header(&text) {
            return it.help(format!("add `#include <{header}>`, which declares `std::{text}`"));
        }
        if text == "std" {
            return it.help(match header {
                Some(header) => format!("add `#include <{header}>`"),
                None => "add an `#include` of the standard header that declares what follows".to_owned(),
            });
        }
        let it = self.with_cure(it, Identifier { name, span }, |_| true);
        if !it.notes.is_empty() {
            return it;
        }
        let it = self.with_similar(it, &text, span, &self.scopes.entered().collect::<Vec<_>>());
        let is_declared = |it: &&str| self.unit.names.find(it).is_some_and(|it| !self.members.homes(it).is_empty());
        match closest(&text, STANDARD_NAMES.iter().flat_map(|it| it.1.split(' '))).filter(is_declared) {
            _ if !it.notes.is_empty() => it,
            Some(meant) if text.len() > 3 => it.help(format!("did you mean `std::{meant}`?")),
            _ => self.with_similar_keyword(it, Identifier { name, span }),
        }
    }

    /// The word after the `::` that follows `scope`, which the parser has yet to reach.
    fn name_after_scope(&self, scope: Span) -> Option<&str> {
        let rest = self.text_after(scope)?.strip_prefix("::")?;
        Some(first_word(rest.trim_start()))
    }

    /// Whether the template of a dependent base of some class around here has a member called `name`.
    fn is_in_dependent_base(&mut self, name: Name) -> bool {
        let classes = self.scopes.entered().filter_map(Owner::class);
        let bases = classes.flat_map(|class| &self.tree[self.tree[class].class.bases]);
        let patterns = bases.filter_map(|base| match self.tree.kind(base.ty) {
            TypeKind::Specialization(TemplateName::Template(id), _)
                if let Templated::Class(it) = self.tree[id].pattern =>
            {
                Some(it)
            }
            _ => None,
        });
        let patterns: Vec<RecordId> = patterns.collect();
        patterns
            .into_iter()
            .any(|it| !self.look_up_member(it, Unqualified::Identifier(name), Sought::Anything).is_empty())
    }

    fn with_similar(&mut self, it: Diagnostic, text: &str, span: Span, owners: &[Owner]) -> Diagnostic {
        if self.is_in_trial() || !self.may_search_for_similar() {
            return it;
        }
        match closest(text, self.members.names_in(owners).map(|name| self.text(name))) {
            Some(meant) => it.help(format!("did you mean `{meant}`?")).fix(span, meant),
            None => it,
        }
    }

    /// As a message quotes it, without the quotes: `size`, `operator+`, `operator int`, `~Shape`.
    pub fn unqualified_text(&self, name: Unqualified) -> String {
        let type_name = |ty| self.tree.type_name(ty, &self.unit.names);
        match name {
            Unqualified::Identifier(name) => self.text(name).to_owned(),
            Unqualified::Operator(operator) => operator.function_name().to_owned(),
            Unqualified::Literal(suffix) => format!("operator\"\"{}", self.text(suffix)),
            Unqualified::Conversion(ty) => format!("operator {}", type_name(ty)),
            Unqualified::Constructor => "constructor".to_owned(),
            Unqualified::Destructor(ty) => format!("~{}", type_name(ty)),
            Unqualified::DestructorNamed(name) => format!("~{}", self.text(name)),
        }
    }
}

fn standard_header(name: &str) -> Option<&'static str> {
    STANDARD_NAMES.iter().find(|(_, names)| names.split(' ').any(|known| known == name)).map(|it| it.0)
}
