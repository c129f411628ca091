//! The script that runs in every document, and what it sends back.

mod bundle;
mod deed;
mod look;
mod message;
mod rect;

pub(crate) use self::bundle::{MARK, NAME, READ_ALL, STAMPING, source};
pub(crate) use self::deed::Deed;
pub(crate) use self::look::{Content, FRAME_RATE, LegibleArea, Look, Looked, View};
pub(crate) use self::message::{
    Activity, DocumentFrame, Host, Input, Looping, Message, Report, WireNode,
};
