//! What a caller asks for, checked and in the form in which it is stored. Nothing here runs it.

mod conditions;
pub(crate) mod criteria;
mod input;
mod legible;
mod mode;
mod scenario;
pub(crate) mod secrets;
pub(crate) mod target;
pub(crate) mod vocabulary;

pub use self::conditions::Conditions;
pub(crate) use self::criteria::{Criteria, CriteriaContext};
pub use self::input::Input;
pub(crate) use self::legible::legible;
pub(crate) use self::mode::{
    AuditSpec, ExploreSpec, MatchSpec, Mode, RenderSpec, ReviewSpec, Spec,
};
pub(crate) use self::scenario::{BatchOptions, GameSpec, Scenario, known_secrets, present_secrets};
pub use self::target::Target;
pub(crate) use self::target::{
    check_repeat, check_viewport, check_wait_limit, read_script, workdir,
};
pub(crate) use self::vocabulary::PhraseCollector;
