//! What a [`Loop`](crate::Loop) can do, a file for each workflow.

mod audit;
mod capture;
mod explain;
mod explore;
mod game;
mod iterate;
mod judge;
mod look;
mod lookup;
mod machine;
mod monitor;
mod prove;
mod prune;
mod record;
mod resume;
mod start;
mod stop;
mod video_gen;

pub use audit::Audit;
pub use capture::Capture;
pub use explore::Explore;
pub use game::Game;
pub(crate) use iterate::{blank_report, compare};
pub use judge::Judge;
pub use look::Look;
pub(crate) use lookup::finished;
pub use monitor::Monitor;
pub use prune::Prune;
pub use record::Record;
pub use resume::Resume;
pub use start::Start;
pub use video_gen::VideoGen;
