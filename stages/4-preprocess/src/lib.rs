//! Phase 4: obeys directives and replaces macros.
//!
//! Takes a main file and gives the tokens that remain, one at a time. It runs phases 1 to 3 on every file that it
//! includes. Each token leads back to where it was written and, if a macro produced it, to where that was used.
//! After a fatal error, such as a missing header, only `End` follows.
//!
//! ```
//! # use std::sync::Arc;
//! # use rcc_preprocess::{FileCache, Input, Options, Output, Preprocessor};
//! # let mut unit = rcc_unit::Unit::new(rcc_source::UnitId::at(0), Default::default(), Default::default());
//! let input = Input::Bytes { name: "a.c".into(), bytes: b"#define TWICE(x) x + x\nTWICE(2)".to_vec() };
//! let (cache, request) = (Arc::new(FileCache::default()), rcc_view::Request::default());
//! let mut preprocessor = Preprocessor::new(input, &Options::default(), cache, &request, &mut unit);
//!
//! // `next(&mut unit)` gives one token, and `print` all the rest.
//! let mut text = Vec::new();
//! preprocessor.print(Output::Plain, &mut text, &mut unit)?;
//! assert_eq!(text, b"2 + 2\n");
//!
//! let headers: &[rcc_preprocess::FileRead] = preprocessor.files_read();
//! assert!(headers.is_empty());
//! let views: Vec<rcc_view::View> = preprocessor.finish(&unit);
//! assert!(views.is_empty());
//! # std::io::Result::Ok(())
//! ```

mod directives;
mod feed;
mod files;
mod kinds;
mod macros;
mod modules;
mod options;
mod predefined;
mod prefix;
mod preprocessor;
mod printer;
mod views;

pub use feed::Feed;
pub use files::{FileCache, FileRead, Presence};
pub use modules::{ModuleOptions, Strictness};
pub use options::public_name;
pub use options::{
    Environment, Form, Input, MacroOption, Options, Output, OwnHeaders, PicLevel, Purpose, SearchFolders,
};
pub use prefix::{Boundary, Suspended};
pub use preprocessor::{Preprocessor, State};
pub use rcc_charset::Charset;
pub use views::VIEWS;
