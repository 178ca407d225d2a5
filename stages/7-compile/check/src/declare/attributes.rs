//! What attributes say, gathered from wherever they stand in a declaration.

use rcc_dialect::{Attribute, without_underscores};
use rcc_source::{List, Name, Span};
use rcc_tree::{Align, ExprId, FormatFamily, FormatUse, Packing, Priority, Traits, Visibility};
use serde::{Deserialize, Serialize};

use crate::{Checker, Identifier, kinds};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Attributes {
    pub(crate) traits: Traits,
    pub(crate) align: Option<Align>,
    pub(crate) packing: Packing,
    pub(crate) is_transparent: bool,
    pub(crate) may_alias: Option<Span>,
    /// In bytes.
    pub(crate) vector_size: Option<ExprId>,
    pub(crate) mode: Option<Identifier>,
    pub(crate) cleanup: Option<Identifier>,
    pub(crate) alias: Option<Identifier>,
    pub(crate) section: Option<Name>,
    pub(crate) deprecation_reason: Option<Name>,
    pub(crate) format: Option<FormatUse>,
    pub(crate) visibility: Option<Visibility>,
    pub(crate) constructor: Option<Priority>,
    pub(crate) destructor: Option<Priority>,
    /// From `asm("name")`.
    pub(crate) label: Option<Name>,
    pub(crate) abi_tags: List<Name>,
    pub(crate) init_priority: Option<Priority>,
    /// `[[no_unique_address]]`
    pub(crate) may_overlap: bool,
    /// `[[clang::standalone_debug]]`
    pub(crate) stands_alone: bool,
    /// In a template: the alignments that are dependent, some of which may be expansions. Instantiation gives each
    /// rebuilt one to `Checker::align_to`.
    pub dependent_aligns: List<ExprId>,
}

impl Attributes {
    /// What either says. Where they disagree, `later` wins.
    pub fn and(self, later: Attributes) -> Attributes {
        Attributes {
            traits: self.traits | later.traits,
            align: self.align.max(later.align),
            packing: if later.packing == Packing::Packed { Packing::Packed } else { self.packing },
            is_transparent: self.is_transparent || later.is_transparent,
            may_alias: later.may_alias.or(self.may_alias),
            vector_size: later.vector_size.or(self.vector_size),
            mode: later.mode.or(self.mode),
            cleanup: later.cleanup.or(self.cleanup),
            alias: later.alias.or(self.alias),
            section: later.section.or(self.section),
            deprecation_reason: later.deprecation_reason.or(self.deprecation_reason),
            format: later.format.or(self.format),
            visibility: later.visibility.or(self.visibility),
            constructor: later.constructor.or(self.constructor),
            destructor: later.destructor.or(self.destructor),
            label: later.label.or(self.label),
            abi_tags: if later.abi_tags.is_empty() { self.abi_tags } else { later.abi_tags },
            init_priority: later.init_priority.or(self.init_priority),
            may_overlap: self.may_overlap || later.may_overlap,
            stands_alone: self.stands_alone || later.stands_alone,
            dependent_aligns: if later.dependent_aligns.is_empty() {
                self.dependent_aligns
            } else {
                later.dependent_aligns
            },
        }
    }
}

/// What a declaration declares, as far as its attributes care.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Site {
    Global,
    Automatic,
    Parameter,
    Member,
    Typedef,
}

#[derive(Clone, Copy)]
pub enum AttributeArgument {
    None,
    Word(Identifier),
    Expression(ExprId),
    /// `printf, 1, 2`
    Format(Identifier, [ExprId; 2]),
}

impl Checker<'_> {
    /// Whether an attribute means anything to rcc, so that its argument must be read. Reports one that it lacks.
    pub fn heeded_attribute(&mut self, attribute: Option<Attribute>, name: Identifier) -> Option<Attribute> {
        match attribute {
            Some(Attribute::Advice) => {}
            Some(Attribute::Missing) => {
                self.refuse(name.span, &format!("the attribute `{}`", without_underscores(self.text(name.name))));
            }
            None => {
                let message = format!("the unknown attribute `{}` is ignored", self.text(name.name));
                self.report(kinds::IGNORED_ATTRIBUTE.at(name.span, message));
            }
            Some(_) => return attribute,
        }
        None
    }

    pub fn attribute(&mut self, all: &mut Attributes, attribute: Attribute, argument: AttributeArgument, span: Span) {
        use AttributeArgument::{Expression, None, Word};
        match (attribute, argument) {
            (Attribute::Aligned, None) => all.align = all.align.max(Some(Align::FUNDAMENTAL)),
            (Attribute::Aligned, Expression(bytes)) => self.align_to(all, bytes),
            (Attribute::NoUniqueAddress, None) => all.may_overlap = true,
            (Attribute::StandaloneDebug, None) => all.stands_alone = true,
            (Attribute::InitPriority, Expression(_)) => all.init_priority = Some(self.priority(argument)),
            (Attribute::AbiTag, Expression(tag)) => {
                let tag = self.name_in_string(tag).map(|it| it.name);
                all.abi_tags = tag.map_or(all.abi_tags, |tag| self.tree.name_lists.extended(all.abi_tags, tag));
            }
            (Attribute::Packed, None) => all.packing = Packing::Packed,
            (Attribute::TransparentUnion, None) => all.is_transparent = true,
            (Attribute::Mode, Word(mode)) => all.mode = Some(mode),
            (Attribute::Cleanup, Word(function)) => all.cleanup = Some(function),
            (Attribute::Alias, Expression(target)) => all.alias = self.name_in_string(target),
            (Attribute::VectorSize, Expression(bytes)) => all.vector_size = Some(bytes),
            (Attribute::WeakReference, None) => all.traits |= Traits::WEAK_REFERENCE,
            (Attribute::WeakReference, Expression(target)) => {
                all.traits |= Traits::WEAK_REFERENCE;
                all.alias = self.name_in_string(target);
            }
            (Attribute::Section, Expression(name)) => all.section = self.name_in_string(name).map(|it| it.name),
            (Attribute::Visibility, Expression(name)) => {
                all.visibility = self.name_in_string(name).and_then(|name| self.visibility(name));
            }
            (Attribute::Constructor, None | Expression(_)) => all.constructor = Some(self.priority(argument)),
            (Attribute::Destructor, None | Expression(_)) => all.destructor = Some(self.priority(argument)),
            (Attribute::Deprecated, Expression(reason)) => {
                let reason = self.string_text(reason).filter(|it| !it.is_empty()).map(|it| self.unit.names.intern(&it));
                self.meet_deprecation(all, reason, span);
            }
            (Attribute::Deprecated, _) => self.meet_deprecation(all, Option::None, span),
            (Attribute::Format, AttributeArgument::Format(family, places)) => {
                all.format = self.format_use(family, places)
            }
            (Attribute::NoDiscard, _) => all.traits |= Traits::NO_DISCARD,
            (Attribute::AlwaysInline, None) => all.traits |= Traits::ALWAYS_INLINE,
            (Attribute::GnuInline, None) => all.traits |= Traits::GNU_INLINE,
            (Attribute::NoStackProtector, None) => all.traits |= Traits::NO_STACK_PROTECTOR,
            (Attribute::NoInline, None) => all.traits |= Traits::NO_INLINE,
            (Attribute::MayAlias, None) => {
                all.may_alias = Some(span);
                self.tree.waivers.of_aliasing.push(span);
            }
            (Attribute::Optimize, Expression(options)) => {
                let options = self.string_text(options).unwrap_or_default();
                self.tree.waivers.heed(&options, span);
            }
            (Attribute::Pure, None) => all.traits |= Traits::PURE,
            (Attribute::Const, None) => all.traits |= Traits::CONST,
            (Attribute::Common, None) => all.traits |= Traits::COMMON,
            (Attribute::NoCommon, None) => all.traits |= Traits::NOT_COMMON,
            (Attribute::NoReturn, None) => all.traits |= Traits::NO_RETURN,
            (Attribute::NoThrow, None) => all.traits |= Traits::NO_THROW,
            (Attribute::ReturnsTwice, None) => all.traits |= Traits::RETURNS_TWICE,
            (Attribute::Unused, _) => all.traits |= Traits::MAYBE_UNUSED,
            (Attribute::Used, None) => all.traits |= Traits::USED,
            (Attribute::Weak, None) => all.traits |= Traits::WEAK,
            (_, None) => self.report(kinds::BAD_ATTRIBUTE.at(span, "this attribute needs an argument")),
            _ => self.report(kinds::BAD_ATTRIBUTE.at(span, "this attribute does not take such an argument")),
        }
    }

    /// `None` for the formats that rcc does not check, such as `strftime`'s.
    fn format_use(&mut self, family: Identifier, places: [ExprId; 2]) -> Option<FormatUse> {
        let family = match without_underscores(self.text(family.name)).trim_start_matches("gnu_") {
            "printf" => FormatFamily::Print,
            "scanf" => FormatFamily::Scan,
            _ => return None,
        };
        let [format, first_value] = places
            .map(|it| u8::try_from(self.settled(it).and_then(|it| rcc_evaluate::integer(&self.tree, it).ok())?).ok());
        Some(FormatUse { family, format: format?, first_value: first_value? })
    }

    /// For a class or an enumeration, whose row has the span `declared`.
    pub(crate) fn note_advice_on_type(&mut self, all: &Attributes, declared: Span) {
        self.note_deprecation(all, declared);
        if all.traits.contains(Traits::NO_DISCARD) {
            self.tree.not_to_discard.push(declared.start);
        }
    }

    /// An access through a union may reach any type anyway, so `may_alias` on one asks for nothing more.
    pub(crate) fn excuse_aliasing_union(&mut self, record: rcc_tree::RecordId, all: &Attributes) {
        if all.may_alias.is_some() && self.tree[record].kind == rcc_tree::RecordKind::Union {
            self.tree.waivers.of_aliasing.retain(|&span| Some(span) != all.may_alias);
        }
    }

    pub(crate) fn note_maybe_unused(&mut self, all: &Attributes, name: Span) {
        if all.traits.contains(Traits::MAYBE_UNUSED) {
            self.tree.maybe_unused.push(name.start);
        }
    }

    /// Warns of each attribute that would change the program if it stood in its proper place.
    pub(crate) fn check_site(&mut self, all: &Attributes, site: Site, span: Span) {
        self.note_maybe_unused(all, span);
        if site != Site::Global {
            self.note_deprecation(all, span);
        }
        let proper_sites = [
            ("packed", all.packing == Packing::Packed, Site::Member),
            ("cleanup", all.cleanup.is_some(), Site::Automatic),
            ("alias", all.alias.is_some(), Site::Global),
            ("section", all.section.is_some(), Site::Global),
            ("weak", all.traits.contains(Traits::WEAK), Site::Global),
            ("constructor", all.constructor.is_some(), Site::Global),
            ("destructor", all.destructor.is_some(), Site::Global),
        ];
        for (name, is_given, proper) in proper_sites {
            if is_given && site != proper {
                self.report(
                    kinds::IGNORED_ATTRIBUTE
                        .at(span, format!("the attribute `{name}` means nothing here, and is ignored")),
                );
            }
        }
    }

    /// `asm("name")` after a declarator.
    pub fn assembler_label(&mut self, all: &mut Attributes, name: ExprId) {
        all.label = self.name_in_string(name).map(|it| it.name);
    }

    fn name_in_string(&mut self, string: ExprId) -> Option<Identifier> {
        let span = self.span_of(string);
        let text = self.string_text(string).filter(|text| !text.is_empty());
        if text.is_none() && !self.is_faulty(string) {
            self.report(kinds::BAD_ATTRIBUTE.at(span, "a name in a string literal is needed here"));
        }
        text.map(|text| Identifier { name: self.unit.names.intern(&text), span })
    }

    pub(crate) fn visibility(&mut self, name: Identifier) -> Option<Visibility> {
        let visibility = Visibility::named(self.text(name.name));
        if visibility.is_none() {
            let message = "a visibility is `default`, `hidden`, `protected` or `internal`";
            self.report(kinds::BAD_ATTRIBUTE.at(name.span, message));
        }
        visibility
    }

    fn priority(&mut self, argument: AttributeArgument) -> Priority {
        let AttributeArgument::Expression(priority) = argument else { return Priority::Default };
        let value = u16::try_from(self.integer_constant(priority, "a priority").unwrap_or(0));
        value.map(Priority::Given).unwrap_or_else(|_| {
            self.report(kinds::BAD_ATTRIBUTE.at(self.span_of(priority), "a priority lies between 0 and 65535"));
            Priority::Default
        })
    }

    /// Asks for an alignment of at least `bytes`, where zero asks for nothing.
    pub fn align_to(&mut self, all: &mut Attributes, bytes: ExprId) {
        match self.settled(bytes) {
            Some(bytes) if matches!(rcc_evaluate::integer(&self.tree, bytes), Ok(0)) => {}
            Some(bytes) => all.align = all.align.max(self.alignment(bytes)),
            None => all.dependent_aligns = self.tree.expression_lists.extended(all.dependent_aligns, bytes),
        }
    }

    pub(crate) fn alignment(&mut self, bytes: ExprId) -> Option<Align> {
        let value = self.integer_constant(bytes, "an alignment")?;
        let align = u64::try_from(value).ok().and_then(Align::new).filter(|&align| align <= Align::LARGEST);
        if align.is_none() {
            let message =
                format!("an alignment is a power of two up to {}, but this is {value}", Align::LARGEST.bytes());
            self.report(kinds::BAD_ALIGNMENT.at(self.span_of(bytes), message));
        }
        align
    }
}
