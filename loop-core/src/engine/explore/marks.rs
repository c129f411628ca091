//! The made-up words by which an exploration finds what it has put in.

use loop_eval::{NodeKind, Observation, SceneChange};

/// The marks of one walk. A server keeps what earlier walks have made, so a walk may type another
/// ending than the one in its steps, and read that back as the usual one.
#[derive(Debug, Clone)]
pub(super) struct Markers {
    /// In what it creates, which is all that it may delete.
    pub(super) created: String,
    /// In what it edits.
    pub(super) edited: String,
    usual: String,
    live: String,
}

fn syllables(mut random: fastrand::Rng) -> String {
    let mut any = |letters: &str| random.choice(letters.chars().collect::<Vec<_>>());
    (0..3).flat_map(|_| [any("bdgklmprstvz"), any("aiou")]).flatten().collect()
}

impl Markers {
    /// With `is_unique`, no other walk types the same.
    pub(super) fn new(seed: u64, is_unique: bool) -> Self {
        let usual = syllables(fastrand::Rng::with_seed(seed));
        let live = if is_unique { syllables(fastrand::Rng::new()) } else { usual.clone() };
        Self { created: format!("Vex{usual}"), edited: format!("Qim{usual}"), usual, live }
    }

    /// A step as it is taken.
    pub(super) fn live(&self, line: &str) -> String {
        line.replace(&self.usual, &self.live)
    }

    /// Makes an observation one of the usual marks.
    pub(super) fn standardise(&self, observation: &mut Observation) {
        let Observation::Frame(frame) = observation else { return };
        let nodes = frame.changes.iter_mut().filter_map(|it| match it {
            SceneChange::Put(node) => Some(&mut node.kind),
            SceneChange::Remove(_) | SceneChange::Clear => None,
        });
        let texts = nodes.flat_map(|it| match it {
            NodeKind::Text(run) => vec![&mut run.text],
            NodeKind::Element(it) => {
                it.value.iter_mut().chain(&mut it.label).chain(it.attributes.values_mut()).collect()
            }
        });
        for text in texts.filter(|it| it.contains(&self.live)) {
            *text = text.replace(&self.live, &self.usual);
        }
    }
}
