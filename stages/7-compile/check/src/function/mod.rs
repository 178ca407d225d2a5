//! C++'s function declarations ([dcl.fct], [dcl.fct.def], [over.oper], [except.spec]).

mod constexpr;
mod declaration;
mod default_argument;
mod effects;
mod exceptions;
mod friend;
mod operator;
mod redeclaration;
mod row;
mod specifiers;
mod usage;
mod waiting;

pub(crate) use row::role_of;
pub(crate) use waiting::WaitingCheck;
