//! Phase 8: template instantiation.
