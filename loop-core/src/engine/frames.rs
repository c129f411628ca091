//! Chooses the few frames that tell most about a recording. No picture is read until a clause
//! needs them.

use std::path::Path;

use image::RgbImage;
use loop_capture::Stills;

use crate::report::{Frame, Step, seconds};
use crate::spec::secrets::Secrets;

const MAX_FRAMES: usize = 8;
/// How many of them may be those after steps, so that scene changes have room too.
const MAX_AFTER_STEPS: usize = 5;
/// How many evenly spaced pictures, and how many after the page's largest changes, are compared.
const SAMPLES: u32 = 12;
const MAX_UPHEAVALS: usize = 8;
/// The size at which pictures are compared.
const GRID: (u32, u32) = (320, 180);
/// A smaller difference in a colour channel is the codec's noise.
const NOISE: u8 = 16;
/// How many points of the grid must differ for a change of scene: half a percent.
const NEW_SCENE: usize = 288;
/// A picture asked for later than this before a step may already show that step's effect.
const LEAD_S: f64 = 0.26;

/// When things happened, noted while recording. It keeps a few numbers, and no frame.
#[derive(Debug, Default)]
pub(crate) struct Moments {
    first_ready: Option<f64>,
    last_frame: f64,
    /// The time of the last change to the page, by how many steps had begun.
    last_changes: Vec<f64>,
    /// The size and the time of the largest changes.
    upheavals: Vec<(usize, f64)>,
}

/// A finished recording, and where to keep its frames.
#[derive(Clone, Copy)]
pub(crate) struct FramePicker<'a> {
    pub(crate) stills: &'a dyn Stills,
    pub(crate) moments: &'a Moments,
    pub(crate) steps: &'a [Step],
    pub(crate) dir: &'a Path,
    pub(crate) secrets: &'a Secrets,
}

/// A frame that was chosen and saved.
pub(super) struct PickedFrame {
    pub(super) frame: Frame,
    pub(super) image: RgbImage,
}

struct FrameCandidate {
    t: f64,
    moment: String,
    grid: Vec<u8>,
}

impl Moments {
    /// Takes the next frame, which came when this many steps had begun.
    pub(crate) fn observe(&mut self, frame: &loop_eval::Frame, steps: usize) {
        self.last_frame = frame.t;
        if frame.ready {
            self.first_ready.get_or_insert(frame.t);
        }
        if frame.ready && !frame.changes.is_empty() {
            self.last_changes.resize(steps + 1, 0.0);
            self.last_changes[steps] = frame.t;
            let size = frame.changes.len();
            let place = self.upheavals.partition_point(|(other, _)| *other >= size);
            self.upheavals.insert(place, (size, frame.t));
            self.upheavals.truncate(MAX_UPHEAVALS);
        }
    }
}

impl FramePicker<'_> {
    /// The frames for the whole recording, or for the stretch that an `expect` step is about, in
    /// order of time. Pictures that were lost are left out.
    pub(super) async fn choose(&self, expect: Option<usize>) -> Vec<PickedFrame> {
        let mut chosen: Vec<FrameCandidate> = Vec::new();
        let (start, ends) = self.landmarks(expect);
        let end = ends.first().map_or(start, |(t, _)| *t);
        for (t, moment) in ends {
            let candidate = self.candidate(t, moment).await;
            chosen.extend(candidate.filter(|candidate| novelty(candidate, &chosen) > 0));
        }
        let even = (0..SAMPLES).map(|n| start + (end - start) * f64::from(n) / f64::from(SAMPLES));
        let upheavals = self.moments.upheavals.iter().map(|(_, t)| *t);
        let mut others = Vec::new();
        for t in upheavals.chain(even).filter(|t| (start..end).contains(t)) {
            let moment = if t == start { "the start" } else { "a change of scene" };
            others.extend(self.candidate(t, moment.to_owned()).await);
        }
        add_scenes(&mut chosen, others);
        chosen.sort_by(|a, b| a.t.total_cmp(&b.t));
        let mut shots = Vec::new();
        for candidate in chosen {
            shots.extend(self.save(candidate).await);
        }
        shots
    }

    /// When the stretch starts, and the moments that are always shown, the last one first.
    fn landmarks(&self, expect: Option<usize>) -> (f64, Vec<(f64, String)>) {
        let after = |index: usize| {
            let Step { number, description, .. } = &self.steps[index];
            (self.settled(index), format!("after step {number} ({description})"))
        };
        if let Some(index) = self.steps.iter().position(|step| Some(step.number) == expect) {
            return (self.steps[index.saturating_sub(1)].start_s, vec![after(index)]);
        }
        let earlier = self.steps.len().saturating_sub(1);
        let spread = (0..earlier).rev().step_by(earlier.div_ceil(MAX_AFTER_STEPS).max(1));
        let last = (self.moments.last_frame, "the end".to_owned());
        let ends = std::iter::once(last).chain(spread.map(after));
        (self.moments.first_ready.unwrap_or_default(), ends.collect())
    }

    /// When a step has had its effect, and the next has had none.
    fn settled(&self, index: usize) -> f64 {
        let Some(next) = self.steps.get(index + 1) else { return self.moments.last_frame };
        let last_change = self.moments.last_changes.get(index + 1).copied().unwrap_or_default();
        (next.start_s - LEAD_S).max(last_change).max(self.steps[index].start_s)
    }

    async fn candidate(&self, t: f64, moment: String) -> Option<FrameCandidate> {
        Some(FrameCandidate { t, moment, grid: grid(&self.stills.still(t, t).await.ok()?.image) })
    }

    async fn save(&self, FrameCandidate { t, moment, .. }: FrameCandidate) -> Option<PickedFrame> {
        let image = self.stills.still(t, t).await.ok()?.image;
        let path = self.dir.join(format!("frame-{:06.0}.png", t * 1000.0));
        image
            .save(&path)
            .inspect_err(|cause| tracing::warn!(%cause, "a frame was not saved"))
            .ok()?;
        let frame = Frame { at_s: seconds(t), moment: self.secrets.mask(&moment), path };
        Some(PickedFrame { frame, image })
    }
}

/// Adds the picture least like those chosen, for as long as there is room and one is a new scene.
fn add_scenes(chosen: &mut Vec<FrameCandidate>, others: Vec<FrameCandidate>) {
    let mut others: Vec<_> = others.into_iter().map(|it| (novelty(&it, chosen), it)).collect();
    while chosen.len() < MAX_FRAMES {
        others.retain(|(novelty, _)| *novelty >= NEW_SCENE);
        let Some(best) = (0..others.len()).rev().max_by_key(|index| others[*index].0) else {
            break;
        };
        let (_, next) = others.remove(best);
        for (novelty, other) in &mut others {
            *novelty = distance(other, &next).min(*novelty);
        }
        chosen.push(next);
    }
}

/// How much a picture differs from the one most like it.
fn novelty(candidate: &FrameCandidate, chosen: &[FrameCandidate]) -> usize {
    chosen.iter().map(|other| distance(candidate, other)).min().unwrap_or(usize::MAX)
}

fn distance(a: &FrameCandidate, b: &FrameCandidate) -> usize {
    let points = a.grid.as_chunks::<3>().0.iter().zip(b.grid.as_chunks::<3>().0);
    points.filter(|(a, b)| a != b && (0..3).any(|c| a[c].abs_diff(b[c]) > NOISE)).count()
}

/// The colours at the points of the grid.
fn grid(image: &RgbImage) -> Vec<u8> {
    let at = |x: u32, y: u32| {
        let pixel =
            image.get_pixel_checked(x * image.width() / GRID.0, y * image.height() / GRID.1);
        pixel.map_or([0; 3], |pixel| pixel.0)
    };
    (0..GRID.1).flat_map(|y| (0..GRID.0).flat_map(move |x| at(x, y))).collect()
}
