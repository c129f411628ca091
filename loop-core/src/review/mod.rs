//! One pass of the analyst over a page and its code, and the feedback packet that it gives.
//!
//! A review is stored as an iteration like any other, so the diff, the viewer and the proof work
//! on it. What only a review has is kept beside it, in a [`Record`](record::Record).

mod analyst;
mod changes;
mod code;
mod exploring;
mod findings;
mod goal;
mod page;
mod priority;
mod record;
mod reply;
mod request;
mod round;
mod template;

pub(crate) use self::changes::head;
pub(crate) use self::record::Reviewed;
pub(crate) use self::request::Assignment;
pub use self::request::Review;
pub(crate) use self::template::render;
use crate::report::{AnyReport, Packet};
use crate::spec::{Mode, Spec};
use crate::store::{Entry, Lease};
use crate::{Loop, Result};

impl Loop {
    /// Reviews a page and its code once, and says what works, what is wrong and what to change.
    /// A page that cannot be reached gives a blocked packet.
    ///
    /// # Errors
    ///
    /// If the request is refused, or this machine lacks a tool. Nothing is stored then.
    pub async fn review(&self, request: Review) -> Result<Packet> {
        let (assignment, mut criteria) = request.resolve(false)?;
        self.translate(criteria.readings_mut()).await?;
        let spec = Spec { mode: Mode::Review(Box::new(assignment)), criteria, max_iterations: 5 };
        let lease = self.store.create().await?;
        lease.save_spec(&spec)?;
        self.next_review(&lease, spec).await
    }

    /// Goes on with anything that has an id: resumes a match, reviews again, or
    /// [iterates](Self::iterate) a loop. A match that was accepted is only reported again.
    ///
    /// # Errors
    ///
    /// If there is no such id, it is already running, or the store cannot be used.
    pub async fn resume(&self, id: &str) -> Result<AnyReport> {
        let entry = self.store.find(id)?;
        Ok(match entry.spec().map(|spec| spec.mode) {
            Ok(Mode::Review(_)) => {
                let packet = self.next_review(&entry.lease().await?, entry.spec()?).await?;
                AnyReport::Review(Box::new(packet))
            }
            Ok(Mode::Match(_)) => {
                AnyReport::Match(Box::new(self.play_match(entry.lease().await?).await?))
            }
            _ => AnyReport::Loop(Box::new(self.iterate(id).await?)),
        })
    }

    async fn next_review(&self, lease: &Lease, mut spec: Spec) -> Result<Packet> {
        let earlier = Reviewed::all(lease)?;
        Ok(self.review_round(lease, &mut spec, &earlier, None).await?.packet())
    }
}

/// The report of a finished run as it is shown, which for a review or a round is its packet.
pub(crate) fn shown(entry: &Entry, number: usize) -> Result<AnyReport> {
    match entry.spec().map(|spec| spec.mode) {
        Ok(Mode::Review(_) | Mode::Match(_)) => {
            Ok(AnyReport::Review(Box::new(Reviewed::read(entry, number)?.packet())))
        }
        _ => Ok(entry.run(number)?.report),
    }
}
