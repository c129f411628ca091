//! Encodes spooled pictures in the background.

use std::future::poll_fn;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::Poll;
use std::{fmt, io};

use tempfile::TempPath;
use tokio::io::AsyncWriteExt;
use tokio::process::ChildStdin;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinSet;

use super::spool::{Entry, Spool};
use super::stamp;
use crate::Error;
use crate::ffmpeg::{Ffmpeg, ivf};
use crate::lock::lock;
use crate::reel::{TICKS_PER_SECOND, tick};

/// Takes pictures in order of time. On drop it stops, and leaves no file.
#[derive(Debug)]
pub(super) struct Encoder {
    pub(super) size: (u32, u32),
    queue: UnboundedSender<Entry>,
    task: EncodingTask,
}

type Encoding = Pin<Box<dyn Future<Output = Result<TempPath, Error>> + Send>>;

/// A task whose ffmpeg has ended by the time that it is dropped. One that is merely aborted ends a
/// moment later, and can make its file again in a folder that is being removed.
struct EncodingTask {
    encoding: Arc<Mutex<Option<Encoding>>>,
    driver: JoinSet<Result<TempPath, Error>>,
}

impl EncodingTask {
    fn spawn(encoding: Encoding) -> Self {
        let encoding = Arc::new(Mutex::new(Some(encoding)));
        let (shared, mut driver) = (Arc::clone(&encoding), JoinSet::new());
        driver.spawn(poll_fn(move |context| {
            lock(&shared).as_mut().map_or(Poll::Pending, |it| it.as_mut().poll(context))
        }));
        Self { encoding, driver }
    }
}

impl Drop for EncodingTask {
    fn drop(&mut self) {
        *lock(&self.encoding) = None;
    }
}

impl fmt::Debug for EncodingTask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EncodingTask").finish_non_exhaustive()
    }
}

impl Encoder {
    pub(super) fn start(spool: &Spool, size: (u32, u32), is_stamped: bool, dir: &Path) -> Self {
        let (queue, entries) = unbounded_channel();
        let encoding = encode(spool.clone(), size, is_stamped, entries, dir.to_owned());
        Self { size, queue, task: EncodingTask::spawn(Box::pin(encoding)) }
    }

    pub(super) fn push(&self, entry: Entry) {
        // If the task has failed, `finish` says why.
        let _ = self.queue.send(entry);
    }

    pub(super) async fn finish(mut self, video: &Path) -> Result<(), Error> {
        drop(self.queue);
        let Some(Ok(encoded)) = self.task.driver.join_next().await else {
            return Err(Error::interrupted());
        };
        encoded?.persist(video).map_err(|failure| Error::io("write", video, &failure.error))
    }
}

async fn encode(
    spool: Spool,
    size: (u32, u32),
    is_stamped: bool,
    entries: UnboundedReceiver<Entry>,
    dir: PathBuf,
) -> Result<TempPath, Error> {
    let scratch = tempfile::Builder::new().suffix(".part").make_in(&dir, |path| {
        // Unlike a default temporary file, this gets the permissions of any other.
        std::fs::File::create_new(path)
    });
    let scratch = scratch.map_err(|cause| Error::io("write to", &dir, &cause))?.into_temp_path();
    let (width, height) = (size.0.next_multiple_of(2), size.1.next_multiple_of(2));
    let erase = if is_stamped { stamp::erasing_filters() + "," } else { String::new() };
    let fit = format!(
        "scale={width}:{height}:force_original_aspect_ratio=decrease:force_divisible_by=2\
         :out_range=tv,format=yuv420p,{erase}pad={width}:{height}:-1:-1,setsar=1"
    );
    let mut ffmpeg = Ffmpeg::new()?
        .args(ivf::INPUT)
        .args(["-vf", &fit, "-enc_time_base", &format!("1:{TICKS_PER_SECOND}"), "-g", "60"])
        .passthrough()
        .await
        .h264("ultrafast", 23)
        // From the ticks, x264 would infer 1000 frames a second and a level that players refuse.
        .args(["-x264-params", "fps=60"])
        .output(&scratch)
        .spawn()?;
    let fed = match ffmpeg.stdin.take() {
        Some(stdin) => feed(stdin, &spool, size, entries).await,
        None => Ok(()),
    };
    // A broken pipe is only a symptom, so ffmpeg's own complaint comes first.
    ffmpeg.finish().await?;
    fed.map_err(|cause| Error::io("encode the pictures in", &dir, &cause))?;
    Ok(scratch)
}

async fn feed(
    mut stdin: ChildStdin,
    spool: &Spool,
    size: (u32, u32),
    mut entries: UnboundedReceiver<Entry>,
) -> io::Result<()> {
    stdin.write_all(&ivf::header(ivf::JPEG, size, TICKS_PER_SECOND)).await?;
    let mut previous: Option<u64> = None;
    while let Some(entry) = entries.recv().await {
        let tick = tick(entry.t, previous);
        previous = Some(tick);
        stdin.write_all(&ivf::frame(tick, &spool.read(&entry)?)).await?;
    }
    Ok(())
}
