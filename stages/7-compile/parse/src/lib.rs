//! Phase 7: the grammar.
