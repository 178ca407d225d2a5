//! Phase 2: joins lines that end in a backslash.
