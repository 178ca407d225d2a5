//! A mangled name cut into its codes, each with its meaning.

/// One code of a mangled name. A whole type is one piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub meaning: String,
}

type Codes = [(&'static str, &'static str)];

#[rustfmt::skip]
const BUILTIN_TYPES: &Codes = &[
    ("v", "void"), ("b", "bool"), ("c", "char"), ("a", "signed char"), ("h", "unsigned char"), ("w", "wchar_t"),
    ("s", "short"), ("t", "unsigned short"), ("i", "int"), ("j", "unsigned"), ("l", "long"), ("m", "unsigned long"),
    ("x", "long long"), ("y", "unsigned long long"), ("n", "__int128"), ("o", "unsigned __int128"), ("f", "float"),
    ("d", "double"), ("e", "long double"), ("g", "__float128"), ("z", "..."), ("Ds", "char16_t"), ("Di", "char32_t"),
    ("Dn", "std::nullptr_t"), ("Da", "auto"), ("Dc", "decltype(auto)"),
];

#[rustfmt::skip]
const TYPE_PREFIXES: &Codes = &[
    ("K", "const"), ("V", "volatile"), ("r", "restrict"), ("P", "pointer to"), ("R", "reference to"),
    ("O", "rvalue reference to"), ("C", "complex"), ("Dp", "a pack of"), ("Do", "noexcept"),
];

#[rustfmt::skip]
const ABBREVIATIONS: &Codes = &[
    ("St", "std"), ("Sa", "std::allocator"), ("Sb", "std::basic_string"), ("Ss", "std::string"),
    ("Si", "std::istream"), ("So", "std::ostream"), ("Sd", "std::iostream"),
];

#[rustfmt::skip]
const OPERATORS: &Codes = &[
    ("nw", " new"), ("na", " new[]"), ("dl", " delete"), ("da", " delete[]"), ("ps", "+"), ("ng", "-"), ("ad", "&"),
    ("de", "*"), ("co", "~"), ("pl", "+"), ("mi", "-"), ("ml", "*"), ("dv", "/"), ("rm", "%"), ("an", "&"), ("or", "|"),
    ("eo", "^"), ("aS", "="), ("pL", "+="), ("mI", "-="), ("mL", "*="), ("dV", "/="), ("rM", "%="), ("aN", "&="),
    ("oR", "|="), ("eO", "^="), ("ls", "<<"), ("rs", ">>"), ("lS", "<<="), ("rS", ">>="), ("eq", "=="), ("ne", "!="),
    ("lt", "<"), ("gt", ">"), ("le", "<="), ("ge", ">="), ("nt", "!"), ("aa", "&&"), ("oo", "||"), ("pp", "++"),
    ("mm", "--"), ("cm", ","), ("pm", "->*"), ("pt", "->"), ("cl", "()"), ("ix", "[]"),
];

const STRUCTORS: &Codes = &[
    ("C1", "constructor of a complete object"),
    ("C2", "constructor of a base class's part"),
    ("D0", "destructor that also frees the memory"),
    ("D1", "destructor of a complete object"),
    ("D2", "destructor of a base class's part"),
];

const TABLES_OF_TYPES: &Codes = &[
    ("TV", "the vtable of"),
    ("TT", "the table of vtables for constructing"),
    ("TI", "the type_info of"),
    ("TS", "the name in the type_info of"),
];

const HELPERS_OF_VARIABLES: &Codes = &[
    ("GV", "the guard that says whether this is initialized"),
    ("TH", "the function that initializes this in each thread"),
    ("TW", "the function that gives this thread's copy of"),
];

const MEMBER_QUALIFIERS: &Codes = &[
    ("V", "a volatile member function"),
    ("K", "a const member function"),
    ("R", "a member function for lvalues"),
    ("O", "a member function for rvalues"),
];

/// A type or a name inside more others than this is left unexplained.
const DEEPEST: usize = 32;

/// The pieces of `name`, which join to give it. Expressions and the rarer codes go into a last piece with all after them.
pub fn pieces(name: &str) -> Vec<Piece<'_>> {
    let mut reader = Reader { name, at: 0, explained: 0, depth: 0, pieces: Vec::new() };
    if reader.take("_Z") {
        reader.piece("a mangled C++ name follows");
        reader.encoding();
    }
    if reader.explained < name.len() {
        reader.at = name.len();
        reader.piece("the rest of the name");
    }
    reader.pieces
}

/// What follows a function's name, before its parameters.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Signature {
    Parameters,
    /// Only a template's result is mangled, as two templates may differ in that alone.
    ResultFirst,
}

/// Each rule gives `None` where it meets something that it does not know.
struct Reader<'a> {
    name: &'a str,
    at: usize,
    /// Where the last piece ends.
    explained: usize,
    depth: usize,
    pieces: Vec<Piece<'a>>,
}

impl<'a> Reader<'a> {
    /// `special-name`, or `name [result] parameters`
    fn encoding(&mut self) -> Option<()> {
        if let Some(table) = self.take_any(TABLES_OF_TYPES) {
            self.piece(table);
            return self.type_piece("the type");
        }
        if let Some(helper) = self.take_any(HELPERS_OF_VARIABLES) {
            self.piece(helper);
        } else if self.take("Thn") {
            let bytes = self.number()?;
            self.take("_").then(|| self.piece(format!("a thunk: moves `this` back {bytes} bytes, and goes on to")))?;
        }
        if self.nested(Self::entity)? == Signature::ResultFirst && !self.is_at_end() {
            self.type_piece("result")?;
        }
        if matches!(self.rest().as_bytes(), [b'v'] | [b'v', b'E' | b'.', ..]) {
            self.at += 1;
            self.piece("no parameters");
        }
        while !self.is_at_end() {
            self.type_piece("parameter")?;
        }
        Some(())
    }

    /// `Z encoding E name`, `N qualifiers parts E` or `[St] part [arguments]`
    fn entity(&mut self) -> Option<Signature> {
        if self.take_as("Z", "local to this function") {
            self.encoding()?;
            self.take_as("E", "end of the function").then_some(())?;
            return self.nested(Self::entity);
        }
        let is_nested = self.take_as("N", "a name inside namespaces or classes");
        while is_nested && let Some(qualifier) = self.take_any(MEMBER_QUALIFIERS) {
            self.piece(qualifier);
        }
        loop {
            self.take_as("St", "the namespace std");
            self.take_as("L", "internal linkage");
            let has_no_result = ["C", "D", "cv"].iter().any(|code| self.rest().starts_with(code));
            let is_counted = self.rest().starts_with(|first: char| first.is_ascii_digit());
            let part = self.part()?;
            self.piece(if is_counted { format!("the name {part}, after its length") } else { part });
            while self.take("B") {
                let tag = self.source_name()?;
                self.piece(format!("the ABI tag {tag}"));
            }
            let is_template = self.rest().starts_with('I');
            if is_template {
                let arguments = self.arguments()?;
                self.piece(format!("template arguments: {arguments}"));
            }
            if !is_nested || self.take_as("E", "end of the nested name") {
                return Some(if is_template && !has_no_result {
                    Signature::ResultFirst
                } else {
                    Signature::Parameters
                });
            }
        }
    }

    /// What stands between two `::` of a name.
    fn part(&mut self) -> Option<String> {
        if let Some(known) = self.take_any(ABBREVIATIONS).or_else(|| self.take_any(STRUCTORS)) {
            Some(known.to_owned())
        } else if let Some(operator) = self.take_any(OPERATORS) {
            Some(format!("operator{operator}"))
        } else if self.take("cv") {
            Some(format!("conversion to {}", self.ty()?))
        } else if self.take("li") {
            Some(format!("operator\"\"{}", self.source_name()?))
        } else if self.take("Ul") {
            let parameters = self.list(Self::ty)?;
            Some(format!("(lambda {}, taking {parameters})", self.ordinal(10)?))
        } else if self.take("S") {
            Some(format!("(part {} again)", self.ordinal(36)?))
        } else if self.take("T") {
            Some(format!("(template parameter {})", self.ordinal(10)?))
        } else {
            self.source_name().map(str::to_owned)
        }
    }

    fn type_piece(&mut self, role: &str) -> Option<()> {
        self.ty().map(|ty| self.piece(format!("{role}: {ty}")))
    }

    /// A type, in words.
    fn ty(&mut self) -> Option<String> {
        self.nested(|reader| {
            Some(if let Some(builtin) = reader.take_any(BUILTIN_TYPES) {
                builtin.to_owned()
            } else if let Some(prefix) = reader.take_any(TYPE_PREFIXES) {
                format!("{prefix} {}", reader.ty()?)
            } else if reader.take("A") {
                let length = reader.number()?;
                reader.take("_").then_some(())?;
                format!("array of {length} {}", reader.ty()?)
            } else if reader.take("F") {
                let result = reader.ty()?;
                format!("function ({}) returning {result}", reader.list(Self::ty)?)
            } else if reader.take("M") {
                format!("pointer to a member of {} that is {}", reader.ty()?, reader.ty()?)
            } else {
                reader.class_name()?
            })
        })
    }

    fn class_name(&mut self) -> Option<String> {
        let is_nested = self.take("N");
        let mut name = String::new();
        loop {
            let is_std = self.rest().starts_with("St");
            name += &self.part()?;
            if self.rest().starts_with('I') {
                name += &format!("<{}>", self.arguments()?);
            }
            if !is_std && (!is_nested || self.take("E")) {
                return Some(name);
            }
            name += "::";
        }
    }

    /// `I arguments E`, or `J arguments E` for a pack
    fn arguments(&mut self) -> Option<String> {
        self.at += 1;
        self.list(|reader| {
            if reader.rest().starts_with('J') {
                reader.nested(Self::arguments).map(|pack| format!("{{{pack}}}"))
            } else if reader.take("L") {
                let (ty, sign) = (reader.ty()?, if reader.take("n") { "-" } else { "" });
                let value = reader.number()?;
                reader.take("E").then(|| format!("{ty} {sign}{value}"))
            } else {
                reader.ty()
            }
        })
    }

    /// `items E`
    fn list(&mut self, item: fn(&mut Self) -> Option<String>) -> Option<String> {
        let mut items = Vec::new();
        while !self.take("E") {
            items.push(item(self)?);
        }
        Some(items.join(", "))
    }

    fn source_name(&mut self) -> Option<&'a str> {
        let length = self.number()?;
        let name = self.rest().get(..length)?;
        self.at += length;
        Some(name)
    }

    fn number(&mut self) -> Option<usize> {
        let digits = self.rest().bytes().take_while(u8::is_ascii_digit).count();
        let number = self.rest()[..digits].parse().ok()?;
        self.at += digits;
        Some(number)
    }

    /// `_` is the first, `0_` the second, and so on.
    fn ordinal(&mut self, radix: u32) -> Option<u64> {
        let (digits, _) = self.rest().split_once('_')?;
        let ordinal = if digits.is_empty() { 1 } else { u64::from(u32::from_str_radix(digits, radix).ok()?) + 2 };
        self.at += digits.len() + 1;
        Some(ordinal)
    }

    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let result = if self.depth > DEEPEST { None } else { rule(self) };
        self.depth -= 1;
        result
    }

    fn rest(&self) -> &'a str {
        &self.name[self.at..]
    }

    fn is_at_end(&self) -> bool {
        matches!(self.rest().as_bytes(), [] | [b'E' | b'.' | b'_', ..])
    }

    fn take(&mut self, code: &str) -> bool {
        let is_next = self.rest().starts_with(code);
        self.at += if is_next { code.len() } else { 0 };
        is_next
    }

    fn take_any(&mut self, codes: &Codes) -> Option<&'static str> {
        codes.iter().find(|(code, _)| self.take(code)).map(|&(_, meaning)| meaning)
    }

    fn take_as(&mut self, code: &str, meaning: &str) -> bool {
        self.take(code).then(|| self.piece(meaning)).is_some()
    }

    /// Makes a piece of all that has been read since the last.
    fn piece(&mut self, meaning: impl Into<String>) {
        self.pieces.push(Piece { text: &self.name[self.explained..self.at], meaning: meaning.into() });
        self.explained = self.at;
    }
}
