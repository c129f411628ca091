//! Finds out what a file holds, and whether all of it is there. It needs no ffprobe, which some
//! builds of ffmpeg come without: one call lists every packet and decodes the first frame.

use std::path::Path;

use tokio::process::ChildStdout;

use super::ending;
use super::log::{self, FrameTimes, Lines, field, ratio};
use super::media::Media;
use crate::Error;

/// The longest side of a picture, well above 8K.
const MAX_SIDE: u32 = 16_384;
/// How much shorter than it declares a whole file may be, in seconds.
const SLACK: f64 = 0.5;
/// The flag of a packet that an edit list leaves out.
const DISCARDED: u32 = 4;

pub(super) async fn probe(path: &Path) -> Result<Media, Error> {
    check_file(path)?;
    let media = Media { path: path.to_owned(), ..Media::default() };
    let (media, has_side_alpha) = examine(media).await?;
    let is_whole = match media.codec.as_str() {
        "gif" if media.is_in("gif") => ending::is_whole_gif(path),
        "mjpeg" if media.is_image() => ending::is_whole_jpeg(path),
        _ => Ok(true),
    };
    if !is_whole.map_err(|cause| unreadable(path, &cause))? {
        return Err(media.damaged("it stops before its end mark"));
    }
    if !has_side_alpha {
        return Ok(media);
    }
    // WebM keeps transparency beside the pictures, where only libvpx looks for it.
    let decoder = Some(if media.codec == "vp8" { "libvpx" } else { "libvpx-vp9" });
    let with_alpha = Media { path: path.to_owned(), decoder, ..Media::default() };
    Ok(examine(with_alpha).await.map_or(media, |(media, _)| media))
}

fn check_file(path: &Path) -> Result<(), Error> {
    let metadata = std::fs::metadata(path).map_err(|cause| unreadable(path, &cause))?;
    if !metadata.is_file() {
        return Err(unreadable(path, &"it is not a file"));
    }
    if metadata.len() == 0 {
        let hint = "Check the command that wrote it, and wait until it has finished.";
        return Err(Error::input("empty_video", format!("{} is empty", path.display()), hint));
    }
    std::fs::File::open(path).map(drop).map_err(|cause| unreadable(path, &cause))
}

fn unreadable(path: &Path, cause: &dyn std::fmt::Display) -> Error {
    let message = format!("could not read {}: {cause}", path.display());
    Error::input("unreadable_video", message, "Check the path and its permissions.")
}

/// Fills in what is known of a file, and says whether it has transparency that its pixel format does not show.
async fn examine(media: Media) -> Result<(Media, bool), Error> {
    // With one input, or the outputs in the other order, ffmpeg would decode the whole file.
    let ffmpeg = (media.open(media.open(log::verbose()?)))
        .args(["-map", "1:V:0", "-vf", "showinfo=checksum=0", "-frames:v", "1", "-f", "null", "-"])
        .args(["-map", "0:V", "-map", "0:a?", "-map", "0:s?", "-c", "copy"])
        .args(["-f", "framecrc", "pipe:1"]);
    let mut process = log::spawn(ffmpeg)?;
    let (packets, mut lines) = (process.stdout.take(), Lines::new(process.stderr.take()));
    let mut header = Header { media, ..Header::default() };
    let (streams, ()) = tokio::join!(read_streams(packets), async {
        while let Some(line) = lines.next().await {
            header.read(&line);
        }
    });
    let succeeded = process.wait().await.is_ok_and(|status| status.success());
    let is_refused = header.complaint.as_deref() == Some("Invalid color space")
        && ["h264", "hevc"].contains(&header.media.codec.as_str());
    if is_refused && !header.media.has_refused_matrix {
        return Box::pin(examine(Media { has_refused_matrix: true, ..header.media })).await;
    }
    header.check(&streams, succeeded)?;

    let Header { mut media, has_side_alpha, .. } = header;
    let sounds = streams.iter().filter(|stream| stream.is_sound);
    media.sound_tracks = sounds.clone().count();
    media.sound_end = sounds.map(|stream| stream.end).fold(0.0, f64::max) - media.origin;
    media.pictures_end = streams.first().map_or(0.0, |stream| stream.end) - media.origin;
    Ok((media, has_side_alpha))
}

/// What ffmpeg logs about a file.
#[derive(Debug, Default)]
struct Header {
    media: Media,
    /// The length that the container declares, and the time at which it starts.
    declared: Option<f64>,
    start: f64,
    has_sound: bool,
    is_estimated: bool,
    has_side_alpha: bool,
    has_skipped_animation: bool,
    complaint: Option<String>,
    clock: FrameTimes,
}

impl Header {
    fn read(&mut self, line: &str) {
        if let Some(rest) = line.strip_prefix("[info] Input #0, ") {
            self.media.container = rest.split(", from").next().unwrap_or_default().to_owned();
        } else if line.starts_with("[info]   Duration: ") {
            self.declared = field(line, "Duration:").and_then(clock_time);
            self.start = field(line, "start:").and_then(|it| it.parse().ok()).unwrap_or_default();
        } else if let Some(codec) = field(line, ": Video:") {
            if self.media.codec.is_empty() && !line.contains("(attached pic)") {
                self.media.codec = codec.to_owned();
            }
        } else if let Some(t) = self.clock.read(line) {
            if self.media.pixel_format.is_empty() {
                self.media.origin = t;
                self.read_frame(line);
            }
        } else if let Some(complaint) = log::complaint(line) {
            self.complaint.get_or_insert_with(|| complaint.to_owned());
        }
        self.has_sound |= line.contains(": Audio: ");
        self.has_skipped_animation |= line.contains("skipping unsupported chunk: ANMF");
        self.is_estimated |= line.contains("Estimating duration from bitrate");
        self.has_side_alpha |= line.to_lowercase().replace(' ', "") == "[info]alpha_mode:1";
    }

    fn read_frame(&mut self, line: &str) -> Option<()> {
        let (width, height) = field(line, " s:")?.split_once('x')?;
        let (width, height): (f64, f64) = (width.parse().ok()?, height.parse().ok()?);
        let aspect = field(line, " sar:").and_then(ratio).unwrap_or(1.0);
        // Like a browser, it only ever stretches.
        let shown = (width * aspect.max(1.0), height / aspect.min(1.0));
        self.media.size = (shown.0.round() as u32, shown.1.round() as u32);
        self.media.has_square_pixels = self.media.size == (width as u32, height as u32);
        self.media.pixel_format = field(line, " fmt:")?.to_owned();
        Some(())
    }

    fn check(&self, streams: &[LoggedStream], succeeded: bool) -> Result<(), Error> {
        let Self { media, complaint, .. } = self;
        let name = media.path.display();
        if self.has_sound && media.codec.is_empty() {
            let hint = "Give a video or an image. Sound alone cannot be judged.";
            return Err(Error::input("no_video_stream", format!("{name} has no pictures"), hint));
        }
        if complaint.is_some() && self.has_skipped_animation {
            let message = format!("{name} is an animated WebP, which this ffmpeg cannot read");
            let hint = "Use ffmpeg 9 or later, or save it as a GIF, an APNG or an MP4.";
            return Err(Error::environment("ffmpeg_too_old", message, hint));
        }
        if let Some(complaint) = complaint {
            let said = complaint.trim_start_matches(&format!("file:{name}: "));
            return Err(media.damaged(&format!("ffmpeg says \"{said}\"")));
        }
        if !succeeded {
            let hint = "Run `loop doctor`, which checks ffmpeg.";
            let message = format!("ffmpeg stopped without a reason while reading {name}");
            return Err(Error::environment("ffmpeg_failed", message, hint));
        }
        if media.pixel_format.is_empty() {
            return Err(media.damaged("it has no frame that can be decoded"));
        }
        if media.size.0.max(media.size.1) > MAX_SIDE {
            let message = format!("{name} is {}x{}", media.size.0, media.size.1);
            let hint = format!("Scale it to at most {MAX_SIDE} pixels a side.");
            return Err(Error::input("video_too_large", message, hint));
        }
        let found = streams.iter().map(|stream| stream.end + stream.gap).fold(0.0, f64::max);
        match self.declared.filter(|_| !self.is_estimated) {
            // Some containers count their length from zero, and others from their start.
            Some(declared) if found + self.start.max(0.0) + SLACK < declared => Err(media
                .damaged(&format!("it should last {declared:.2} s, and stops at {found:.2} s"))),
            _ => Ok(()),
        }
    }
}

/// The seconds in `01:02:03.45`.
fn clock_time(text: &str) -> Option<f64> {
    text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?))
}

#[derive(Debug, Default)]
struct LoggedStream {
    tick: f64,
    is_sound: bool,
    end: f64,
    /// The longest wait for a packet. With a variable rate, the last one may last as long.
    gap: f64,
}

/// Folds a listing of packets, in which the first stream is the video.
async fn read_streams(listing: Option<ChildStdout>) -> Vec<LoggedStream> {
    let (mut lines, mut streams) = (Lines::new(listing), Vec::<LoggedStream>::new());
    while let Some(line) = lines.next().await {
        if line.starts_with("#tb ") {
            let tick = field(&line, ":").and_then(ratio).unwrap_or_default();
            streams.push(LoggedStream { tick, ..LoggedStream::default() });
        } else if let Some(stream) = streams.last_mut().filter(|_| line.starts_with("#media_type"))
        {
            stream.is_sound = line.ends_with("audio");
        } else {
            add_packet(&mut streams, &line);
        }
    }
    streams
}

fn add_packet(streams: &mut [LoggedStream], line: &str) -> Option<()> {
    let mut numbers = line.split(',').map(|number| number.trim().parse::<i64>().ok());
    let mut next = || numbers.next().flatten();
    let (index, decoded, shown, length) = (next()?, next()?, next()?, next()?);
    let flags = field(line, "F=0x").and_then(|flags| u32::from_str_radix(flags, 16).ok());
    let stream = streams.get_mut(usize::try_from(index).ok()?)?;
    if flags.unwrap_or_default() & DISCARDED == 0 {
        let start = shown.max(decoded) as f64 * stream.tick;
        stream.gap = stream.gap.max(start - stream.end);
        stream.end = stream.end.max(start + length as f64 * stream.tick);
    }
    Some(())
}
