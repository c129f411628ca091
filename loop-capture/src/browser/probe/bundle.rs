//! The script that runs in every document.

use loop_eval::Needs;
use serde_json::json;

use crate::browser::options::{GameOptions, PageOptions};

const SOURCE: &str = concat!(
    include_str!("base.js"),
    include_str!("geometry.js"),
    include_str!("tree.js"),
    include_str!("styles.js"),
    include_str!("clips.js"),
    include_str!("authors.js"),
    include_str!("canvas.js"),
    include_str!("letters.js"),
    include_str!("sprites.js"),
    include_str!("sight.js"),
    include_str!("opacity.js"),
    include_str!("masks.js"),
    include_str!("stencils.js"),
    include_str!("covers.js"),
    include_str!("camouflage.js"),
    include_str!("obscured.js"),
    include_str!("offscreen.js"),
    include_str!("legibility.js"),
    include_str!("joints.js"),
    include_str!("counters.js"),
    include_str!("fields.js"),
    include_str!("rows.js"),
    include_str!("describe.js"),
    include_str!("mirror.js"),
    include_str!("changes.js"),
    include_str!("validation.js"),
    include_str!("sheets.js"),
    include_str!("frames.js"),
    include_str!("activity.js"),
    include_str!("work.js"),
    include_str!("stalls.js"),
    include_str!("handles.js"),
    include_str!("date.js"),
    include_str!("time.js"),
    include_str!("glstate.js"),
    include_str!("vertices.js"),
    include_str!("gldraws.js"),
    include_str!("webgl.js"),
    include_str!("pictures.js"),
    include_str!("stamp.js"),
    include_str!("main.js"),
);
const DEEDS: &str = include_str!("deeds.js");
/// What the probe is called in stacks.
pub(crate) const NAME: &str = "loop-probe.js";
/// What a console message of the probe's starts with.
pub(crate) const MARK: &str = "\u{1}loop";

/// What follows the probe in a page that is filmed.
pub(crate) const STAMPING: &str = "startStamps();";

/// Has the next frame read whole.
pub(crate) const READ_ALL: &str = include_str!("../scripts/read_all.js");

/// The probe, set to observe what criteria need.
pub(crate) fn source(needs: &Needs, options: &PageOptions) -> String {
    let Needs { selectors, geometry, pixels, things, ocr, .. } = needs;
    let since = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
    let needs = json!({
        "selectors": selectors,
        "geometry": geometry,
        "pixels": pixels,
        "things": things,
        "ocr": ocr,
        "game": options.game.as_ref().map(GameOptions::rules),
        "pointers": options.finds_by_name,
        "now": options.conditions.now.as_ref().map(|time| json!({ "time": time, "since": since })),
    });
    match options.is_attended {
        true => format!("{DEEDS}{SOURCE}startProbe({needs});watchDeeds();"),
        false => format!("{SOURCE}startProbe({needs});"),
    }
}
