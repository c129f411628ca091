//! Streams the sound of a file, as a level for each moment.

use loop_eval::SoundLevel;
use tokio::io::{AsyncReadExt, BufReader};
use tokio::process::ChildStdout;

use super::media::Media;
use crate::Error;
use crate::ffmpeg::{Ffmpeg, Running};

const RATE: f64 = 48_000.0;
/// A track that never peaks above this, which is −60 dB, is silent.
const SILENCE: f32 = 0.001;
/// Samples from here on are at full scale, once a lossy codec has rippled them.
const CEILING: f32 = 0.9;
/// A wave that is not cut off spends as long between this and the ceiling as above it.
const SHOULDER: f32 = 0.65;
/// So many samples of a moment at the very limit are cut off, whatever the others do.
const LIMIT: (f32, usize) = (0.998, 6);

pub(super) struct LevelMeter<'a> {
    media: &'a Media,
    /// Nothing once the sound has ended.
    track: Option<(Running, BufReader<ChildStdout>)>,
    /// The bytes of one moment.
    bytes: Vec<u8>,
    moments: u64,
    pub(super) is_audible: bool,
}

impl<'a> LevelMeter<'a> {
    pub(super) async fn start(media: &'a Media) -> Result<Self, Error> {
        let mut meter =
            Self { media, track: None, bytes: Vec::new(), moments: 0, is_audible: false };
        let tracks = media.sound_tracks;
        if tracks == 0 {
            return Ok(meter);
        }
        // A track that starts late or has holes is silent there.
        let filled = format!("aresample={RATE}:async=1:first_pts=0");
        let each: String = (0..tracks).map(|n| format!("[0:a:{n}]{filled}[a{n}];")).collect();
        let all: String = (0..tracks).map(|n| format!("[a{n}]")).collect();
        let mixed = if tracks > 1 { format!("amix={tracks}:normalize=0") } else { "anull".into() };
        let graph = format!("{each}{all}{mixed},atrim=start={:.6}", media.origin.max(0.0));
        let output = ["-vn", "-c:a", "pcm_f32be", "-f", "au", "pipe:1"];
        let ffmpeg = media.open(Ffmpeg::new()?).args(["-filter_complex", &graph]).args(output);
        let mut running = ffmpeg.spawn()?;
        let mut samples = BufReader::new(running.stdout.take().ok_or_else(Error::interrupted)?);
        // The header has its own length second, and the channels sixth.
        let mut header = [0; 6];
        for field in &mut header {
            *field = samples.read_u32().await.unwrap_or_default() as usize;
        }
        let _ = samples.read_exact(&mut vec![0; header[1].saturating_sub(24)]).await;
        meter.bytes = vec![0; 4 * header[5].max(1) * (RATE * SoundLevel::SECONDS) as usize];
        meter.track = Some((running, samples));
        Ok(meter)
    }

    /// The moments that have not been given yet, up to a time. Past the sound's end they are silent.
    pub(super) async fn until(&mut self, t: f64) -> Result<Vec<SoundLevel>, Error> {
        let mut levels = Vec::new();
        while (self.moments as f64 + 0.5) * SoundLevel::SECONDS < t {
            self.moments += 1;
            levels.push(self.next().await?);
        }
        Ok(levels)
    }

    async fn next(&mut self) -> Result<SoundLevel, Error> {
        if let Some((_, samples)) = &mut self.track
            && samples.read_exact(&mut self.bytes).await.is_ok()
        {
            let samples = self.bytes.as_chunks().0.iter().map(|it| f32::from_be_bytes(*it).abs());
            let (level, peak) = measure(samples);
            self.is_audible |= peak > SILENCE;
            return Ok(level);
        }
        if let Some((running, _)) = self.track.take() {
            running
                .finish()
                .await
                .map_err(|_| self.media.damaged("its sound cannot be decoded"))?;
        }
        Ok(SoundLevel { decibels: i8::MIN, is_saturated: false })
    }
}

/// The level and the peak of the sizes of some samples.
fn measure(samples: impl ExactSizeIterator<Item = f32>) -> (SoundLevel, f32) {
    let (count, mut power, mut peak, mut above) = (samples.len(), 0.0, 0.0, [0; 3]);
    for sample in samples {
        power += sample * sample;
        peak = sample.max(peak);
        for (count, bound) in above.iter_mut().zip([SHOULDER, CEILING, LIMIT.0]) {
            *count += usize::from(sample >= bound);
        }
    }
    let [loud, full, limited] = above;
    let is_saturated = limited >= LIMIT.1 || full >= 4 * LIMIT.1 && full * 10 > (loud - full) * 12;
    (
        SoundLevel {
            decibels: (10.0 * (power / count as f32).log10()).round() as i8,
            is_saturated,
        },
        peak,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loud_wave_is_not_saturated_until_it_is_cut_off() {
        let level = |gain: f32, limit: f32| {
            measure((0..960).map(|n| (gain * (n as f32 / 10.0).sin()).abs().min(limit))).0
        };
        assert_eq!(level(0.97, 1.0), SoundLevel { decibels: -3, is_saturated: false });
        assert!(level(1.1, 1.0).is_saturated && level(2.0, 0.95).is_saturated);
        assert_eq!(level(0.0, 1.0).decibels, i8::MIN);
    }
}
