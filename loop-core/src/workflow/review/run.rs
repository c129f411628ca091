//! Starts a review, or goes on with one.

use super::record::Reviewed;
use super::request::Review;
use crate::report::{AnyReport, Packet};
use crate::spec::{Mode, Spec};
use crate::store::{Lease, StoredLoop};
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
        let lease = self.store.create_loop().await?;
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
pub(crate) fn shown(entry: &StoredLoop, number: usize) -> Result<AnyReport> {
    match entry.spec().map(|spec| spec.mode) {
        Ok(Mode::Review(_) | Mode::Match(_)) => {
            Ok(AnyReport::Review(Box::new(Reviewed::read(entry, number)?.packet())))
        }
        _ => Ok(entry.run(number)?.report),
    }
}
