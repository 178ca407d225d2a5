//! Phase 7: the rules of the language.
