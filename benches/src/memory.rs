//! The memory of recording a page that changes on every frame, at two lengths.

use crate::measure::{Goal, Result, loop_command, peak_memory, print_ratio};
use crate::site::Site;

pub(crate) fn run(site: &Site) -> Result<()> {
    let store = tempfile::tempdir()?;
    let peak = |seconds| {
        let args = ["game", &site.url("/game"), "the score is never NaN", "--duration", seconds];
        peak_memory(loop_command(store.path())?.args(args))
    };
    let pair = (peak("80")?, peak("8")?);
    print_ratio("browser: memory for 80 s / for 8 s", vec![pair], "MB", Goal::AtMost(1.25));
    Ok(())
}
