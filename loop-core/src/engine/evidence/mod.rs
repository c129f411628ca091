//! What shows an issue and its fix: screenshots, lines of code and the before/after video.

mod collector;
pub(crate) mod draw;
mod live;
pub(crate) mod proof;
pub(crate) mod screenshot;

pub(crate) use self::collector::EvidenceCollector;
pub(crate) use self::draw::{Area, DARK, Pen, WHITE};
pub(crate) use self::live::LiveEvidence;
