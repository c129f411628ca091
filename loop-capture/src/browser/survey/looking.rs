//! Measures a page screen by screen, at each size and in each state.

use std::io::Cursor;

use image::{ImageFormat, RgbImage, imageops};
use loop_eval::audit::{AuditPosition, Ink, Layout, Screenful, Viewport};
use serde_json::{Value, json};

use super::origin;
use super::run::SurveyRun;
use super::tab::SurveyTab;
use crate::Error;
use crate::browser::playwright::{Refusal, browser_error, text};
use crate::browser::watching::Patience;
use crate::lock::lock;

/// The most screenfuls that are measured at one size.
const MAX_SCREENS: usize = 60;

impl SurveyRun<'_> {
    /// Measures the page as it loads. It is loaded afresh at each given size, as a visitor would
    /// get it, and reaches the sizes between by growing, which leaves nothing too wide behind.
    pub(super) async fn look_at_every_size(
        &self,
        tab: &mut SurveyTab<'_, '_>,
    ) -> Result<(), Error> {
        self.look_at_page(tab, None, Patience::Brief).await?;
        let mut loaded_at = tab.viewport.0;
        for viewport in self.other_sizes(tab).await? {
            let is_fresh = self.viewports.contains(&viewport) || viewport.0 < loaded_at;
            tab.resize(viewport).await?;
            if is_fresh {
                loaded_at = viewport.0;
                tab.reload().await?;
            } else {
                tab.rest(Patience::Brief).await;
            }
            // What scrolling loads or reveals, it has by now, unless the page is a new one.
            let patience = if is_fresh { Patience::Brief } else { Patience::Frame };
            self.look_at_page(tab, None, patience).await?;
        }
        Ok(())
    }

    /// Every size but the first, from the narrowest.
    pub(super) async fn other_sizes(
        &self,
        tab: &mut SurveyTab<'_, '_>,
    ) -> Result<Vec<Viewport>, Error> {
        let mut queries: Vec<String> = tab.ask("mediaQueries", Value::Null).await?;
        // A script may not read a style sheet from another origin, or from a file.
        for domain in ["DOM.enable", "CSS.enable"] {
            tab.devtools(domain, json!({})).await?;
        }
        let found = tab.devtools("CSS.getMediaQueries", json!({})).await?;
        for domain in ["CSS.disable", "DOM.disable"] {
            tab.devtools(domain, json!({})).await?;
        }
        let media = found["medias"].as_array().into_iter().flatten();
        queries.extend(media.map(|it| text(&it["text"]).to_owned()));
        let mut sizes = lock(self.survey.examiner).further_viewports(&queries);
        sizes.extend(&self.viewports);
        sizes.retain(|size| *size != self.viewports[0]);
        sizes.sort_unstable();
        sizes.dedup();
        Ok(sizes)
    }

    /// Scrolls through the page and the boxes that scroll in it, and back to where it was.
    pub(super) async fn look_at_page(
        &self,
        tab: &mut SurveyTab<'_, '_>,
        step: Option<usize>,
        patience: Patience,
    ) -> Result<(), Error> {
        let screens: usize = tab.ask("planTour", Value::Null).await?;
        if screens > MAX_SCREENS {
            let what = format!("the page below its first {MAX_SCREENS} screens");
            lock(self.survey.examiner).miss(what);
        }
        for screen in 0..screens.min(MAX_SCREENS) {
            if tab.ask("visit", screen.into()).await? {
                tab.rest(patience).await;
            }
            self.look_at_screen(tab, step, screen + 1).await?;
        }
        tab.tell("endTour", Value::Null).await
    }

    pub(super) async fn look_at_screen(
        &self,
        tab: &mut SurveyTab<'_, '_>,
        step: Option<usize>,
        screen: usize,
    ) -> Result<(), Error> {
        tab.drain();
        let layout: Layout = tab.ask("measureScreen", Value::Null).await?;
        let (t, spot) =
            (lock(self.screenshots).now(), AuditPosition { viewport: tab.viewport, step, screen });
        let mut view = Screenful { t, spot, layout, pictures: Vec::new() };
        loop {
            let wanted = lock(self.survey.examiner).wants(&view);
            if wanted.is_empty() {
                break;
            }
            for ink in wanted {
                let picture = self.picture(tab, &ink, &view).await?;
                view.pictures.push((ink, picture));
            }
        }
        if !view.pictures.is_empty() {
            view.layout.mark_moving(&tab.ask::<Vec<usize>>("resume", Value::Null).await?);
        }
        lock(self.survey.examiner).look(&view);
        origin::trace(tab, self.survey.examiner, &view).await;
        Ok(())
    }

    async fn picture(
        &self,
        tab: &mut SurveyTab<'_, '_>,
        ink: &Ink,
        view: &Screenful,
    ) -> Result<RgbImage, Error> {
        let request = match ink {
            Ink::Plain => json!({ "ink": "plain" }),
            Ink::Bare => json!({ "ink": "bare" }),
            Ink::Bold => json!({ "ink": "bold" }),
            Ink::Only(ids) => json!({ "ink": "only", "ids": ids }),
        };
        tab.tell("paint", request).await?;
        let size = (view.layout.screen.width as u32, view.layout.screen.height as u32);
        let (png, picture) = in_css_pixels(tab.capture("png").await?, size)?;
        if *ink == Ink::Plain {
            lock(self.screenshots).keep(view.t, &png)?;
            if tab.viewport == self.viewports[0] {
                let jpeg = tab.capture("jpeg").await?;
                lock(self.screenshots).film.push(view.t, &jpeg);
            }
        }
        Ok(picture)
    }
}

/// A PNG and its pixels, scaled to the size that the page is laid out at. That differs on a device.
pub(super) fn in_css_pixels(
    png: Vec<u8>,
    (width, height): (u32, u32),
) -> Result<(Vec<u8>, RgbImage), Error> {
    let failed = |cause: image::ImageError| browser_error(Refusal::new(cause.to_string()));
    let picture =
        image::load_from_memory_with_format(&png, ImageFormat::Png).map_err(failed)?.into_rgb8();
    if picture.dimensions() == (width, height) || width == 0 || height == 0 {
        return Ok((png, picture));
    }
    // Blending pixels would dull the colours that contrast is measured on.
    let (picture, mut png) =
        (imageops::resize(&picture, width, height, imageops::Nearest), Vec::new());
    picture.write_to(&mut Cursor::new(&mut png), ImageFormat::Png).map_err(failed)?;
    Ok((png, picture))
}
