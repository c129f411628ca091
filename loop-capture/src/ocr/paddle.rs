//! PP-OCRv6's recognition model, run in this process.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use image::GrayImage;
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;
use yaml_rust2::{Yaml, YamlLoader};

use super::engine::{Engine, Recognition};
use crate::Error;

/// The model's scores crowd towards 1. This power spreads them over the scale of confidence.
const SPREAD: i32 = 2;

pub(super) struct Paddle {
    path: PathBuf,
    /// The size and the time of the model's file.
    stamp: String,
    /// Loaded on first use, which a cached file never comes to.
    model: Arc<OnceLock<Result<Model, String>>>,
}

struct Model {
    network: rten::Model,
    /// What each class stands for. The first is the blank between letters.
    alphabet: Vec<String>,
}

impl Paddle {
    pub(super) fn new(path: PathBuf) -> Result<Self, Error> {
        let metadata = path.metadata().map_err(|cause| Error::io("read", &path, &cause))?;
        let stamp = format!("{} {:?}", metadata.len(), metadata.modified().ok());
        Ok(Self { path, stamp, model: Arc::default() })
    }
}

#[async_trait]
impl Engine for Paddle {
    fn name(&self) -> String {
        "PP-OCRv6".to_owned()
    }

    fn identity(&self) -> String {
        format!("{} {}", self.path.display(), self.stamp)
    }

    async fn read(&self, lines: Vec<Arc<GrayImage>>) -> Result<Vec<Recognition>, Error> {
        let mut readings = Vec::new();
        // One task for each line, so that a cancelled call does not leave a long one running.
        for line in lines {
            let (model, path) = (Arc::clone(&self.model), self.path.clone());
            let task = tokio::task::spawn_blocking(move || {
                model.get_or_init(|| Model::load(&path)).as_ref().map_err(Clone::clone)?.read(&line)
            });
            let reading = task.await.unwrap_or_else(|cause| Err(cause.to_string()));
            readings.push(reading.map_err(|cause| {
                Error::environment(
                    "ocr_failed",
                    format!("the OCR model {} does not work: {cause}", self.path.display()),
                    "Remove it and run `loop setup`, or set LOOP_OCR to tesseract.",
                )
            })?);
        }
        Ok(readings)
    }
}

impl Model {
    fn load(path: &Path) -> Result<Self, String> {
        let network = rten::Model::load_file(path).map_err(|cause| cause.to_string())?;
        let letters = match network.metadata().get("character") {
            Some(letters) => letters.lines().map(str::to_owned).collect(),
            None => (std::fs::read_to_string(path.with_extension("yml")).ok())
                .and_then(|settings| dictionary(&settings))
                .ok_or("there is no .yml file with its dictionary beside it")?,
        };
        let alphabet = [vec![String::new()], letters, vec![" ".to_owned()]].concat();
        Ok(Self { network, alphabet })
    }

    fn read(&self, line: &GrayImage) -> Result<Recognition, String> {
        let plane: Vec<f32> = line.iter().map(|grey| f32::from(*grey) / 127.5 - 1.0).collect();
        let shape = [1, 3, line.height() as usize, line.width() as usize];
        let input = NdTensor::from_data(shape, plane.repeat(3));
        let output = self.network.run_one(input.into(), None).map_err(|cause| cause.to_string())?;
        let output: NdTensor<f32, 3> = output.try_into().map_err(|_| "it gives no scores")?;
        if output.size(2) != self.alphabet.len() {
            return Err("its dictionary is that of another model".to_owned());
        }
        Ok(self.decode(&output.into_data()))
    }

    /// Takes the best class of each column, and drops blanks and repeats.
    fn decode(&self, scores: &[f32]) -> Recognition {
        let best: Vec<(usize, f32)> = scores.chunks(self.alphabet.len()).map(best).collect();
        let letters = best.chunk_by(|a, b| a.0 == b.0).filter(|columns| columns[0].0 != 0);
        let parts = letters.map(|columns| {
            let score = columns.iter().map(|column| column.1).fold(0.0, f32::max);
            (self.alphabet[columns[0].0].as_str(), score.powi(SPREAD))
        });
        Recognition::new(&parts.collect::<Vec<_>>(), "")
    }
}

/// The class with the highest score, and the score.
fn best(scores: &[f32]) -> (usize, f32) {
    // The scores add up to 1, so there is seldom a need to look at all of them.
    let sure = scores.iter().position(|score| *score > 0.5);
    let class = sure.or_else(|| (0..scores.len()).max_by(|a, b| scores[*a].total_cmp(&scores[*b])));
    class.map_or((0, 0.0), |class| (class, scores[class]))
}

/// The letters in the settings that come with a model.
fn dictionary(settings: &str) -> Option<Vec<String>> {
    let settings = YamlLoader::load_from_str(settings).ok()?;
    let letters = settings.first()?["PostProcess"]["character_dict"].as_vec()?;
    let letter = |letter: &Yaml| match letter {
        Yaml::Integer(digit) => digit.to_string(),
        other => other.as_str().unwrap_or_default().to_owned(),
    };
    Some(letters.iter().map(letter).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dictionary_keeps_every_letter_in_its_place() {
        let settings = "PostProcess:\n  character_dict:\n  - '!'\n  - ''''\n  - 7\n  - \\\n  - é\n";
        assert_eq!(dictionary(settings).unwrap(), ["!", "'", "7", "\\", "é"]);
        assert_eq!(dictionary("Global: {}"), None);
    }
}
