//! The explorer, driven by keys and read from the screen. `cargo insta review` accepts a changed screen.

mod behaviour;
mod machine;
mod picture;
mod screens;
mod user;
