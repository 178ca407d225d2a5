//! Phase 4: runs directives and expands macros.
