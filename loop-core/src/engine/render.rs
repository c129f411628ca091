//! Runs the engine on a [`RenderSpec`]: the user's command, and then the file that it wrote.

use std::path::Path;
use std::time::Duration;

use async_trait::async_trait;
use loop_capture::process::{End, Task};
use loop_capture::video::{FileRecorder, Stamp};
use loop_capture::{ErrorKind, Recorder, Recording, Sink, Still, Stills};
use loop_eval::{Fault, Needs, Observation};
use tokio_util::sync::CancellationToken;

use super::evidence::{Area, DARK, Pen, WHITE, draw};
use super::handle::Loop;
use super::judged::JudgedRecording;
use super::observe::{RecordingJob, Retention};
use crate::Result;
use crate::spec::secrets::Secrets;
use crate::spec::{Criteria, RenderSpec};

/// All that the command printed.
const LOG: &str = "render.log";

impl Loop {
    /// Renders once, and judges the result into an empty folder.
    pub(crate) async fn render(
        &self,
        render: &RenderSpec,
        criteria: &Criteria,
        dir: &Path,
    ) -> Result<JudgedRecording> {
        self.warn_of_misreadings(criteria);
        let (recorder, secrets) = (&Renderer { handle: self, render }, Secrets::new([]));
        let criteria = &criteria.about(render.subject());
        let keeping = Retention::Timeline { pictures: false };
        let job =
            RecordingJob { recorder, criteria, steps: 0, dir, locator: None, secrets, keeping };
        self.observe(job).await
    }
}

struct Renderer<'a> {
    handle: &'a Loop,
    render: &'a RenderSpec,
}

#[async_trait]
impl Recorder for Renderer<'_> {
    async fn record(
        &self,
        needs: &Needs,
        dir: &Path,
        sink: &mut dyn Sink,
        cancel: &CancellationToken,
    ) -> Result<Recording, loop_capture::Error> {
        let RenderSpec { command, output, workdir, timeout_s, .. } = self.render;
        FileRecorder::check_tools(needs).await?;
        self.handle.stage(format!("rendering with `{command}`"));
        let before = Stamp::settled(output).await;
        let timeout = Duration::try_from_secs_f64(*timeout_s).unwrap_or(Duration::MAX);
        let task = Task::shell(command).cwd(workdir).timeout(timeout).log(&dir.join(LOG));
        let ran = task.run(cancel).await?;

        let (name, after) = (output.display(), Stamp::of(output));
        let (kind, message) = match ran.end {
            End::TimedOut(_) => ("render_timed_out", format!("the render command {}", ran.end)),
            _ if !ran.succeeded() => ("render_failed", format!("the render command {}", ran.end)),
            _ if after.is_none() => {
                ("output_missing", format!("the render command did not write {name}"))
            }
            _ if after == before => (
                "output_not_rewritten",
                format!("the render command did not write {name}, so the old file was not judged"),
            ),
            _ => {
                self.handle.stage(format!("judging {name}"));
                match (FileRecorder { path: output.clone() }).record(needs, dir, sink, cancel).await
                {
                    Err(error) if error.kind == ErrorKind::Input => {
                        ("output_broken", error.message)
                    }
                    recorded => return recorded,
                }
            }
        };
        let stills = Box::new(LogPicture(format!("{message}\n{}", ran.tail)));
        let detail = Some(ran.tail).filter(|tail| !tail.is_empty());
        sink.observe(Observation::Fault(Fault { t: 0.0, kind, message, detail }));
        Ok(Recording { duration: 0.0, video: None, stills, notes: Vec::new(), secrets: Vec::new() })
    }
}

/// A picture of the end of the log, which stands for a render that there is none of.
struct LogPicture(String);

#[async_trait]
impl Stills for LogPicture {
    async fn still(&self, _start: f64, _end: f64) -> Result<Still, loop_capture::Error> {
        let mut image = draw::blank((1280, 720), DARK);
        let (pen, area) = (Pen { size: 24.0, colour: WHITE }, Area::of(&image).grown(-24));
        let mut lines: Vec<_> =
            self.0.lines().flat_map(|line| pen.wrap(line, area.width, 3)).collect();
        let excess = lines.len().saturating_sub((area.height / pen.line_height()) as usize);
        lines.drain(1..1 + excess);
        pen.write(&mut image, area, &lines);
        Ok(Still { image, scale: 1.0, exact: true })
    }
}
