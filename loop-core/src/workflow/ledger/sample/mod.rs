//! A bundled cart with preset edits, for seeing the ledger at work with no app and no model.

use std::path::Path;

use super::check::Check;
use super::handle::Ledger;
use super::new_flow::NewFlow;
use super::preview::Preview;
use super::proposal::Proposal;
use crate::report::{Draft, DraftState, Preset, Requirement, SCHEMA_VERSION, Stage, Walkthrough};
use crate::store::{RunKind, file, id};
use crate::{Error, Loop, Result};

const PAGE: &str = include_str!("shop/index.html");
const STYLE: &str = include_str!("shop/style.css");
/// The bundled script is the final one, so that it passes the type checker.
const CART: &str = include_str!("shop/cart.js");
const COUPON_FORM: &str = include_str!("shop/coupon.html");
const COUPON: &str = include_str!("shop/coupon.js");

const COUPON_PLACE: &str = "<!-- coupon -->\n";
const PLAIN_TOTAL: &str = "quantity * price";
const WRONG_TOTAL: &str = "price - discount + quantity * price";
const RIGHT_TOTAL: &str = "price - discount + (quantity - 1) * price";

/// A requirement of the sample: its sentence, its criteria and its script.
type Bundled = (&'static str, &'static str, &'static str);

const BASELINE: [Bundled; 3] = [
    ("A shopper can put a lamp in the cart", "the quantity is 1", include_str!("flows/add.steps")),
    (
        "Two lamps cost twice as much as one",
        "the total is $200.00",
        include_str!("flows/two.steps"),
    ),
    (
        "Removing the last lamp empties the cart",
        "the total is $0.00, and the page shows \"Your cart is empty\" at the end",
        include_str!("flows/remove.steps"),
    ),
];
const COUPON_REQUIREMENT: Bundled = (
    "The coupon SAVE10 takes $10 off",
    "the page shows \"Coupon applied\", and the discount is $10.00",
    include_str!("flows/coupon.steps"),
);

impl Preset {
    /// The presets of the walkthrough, in order.
    pub const ALL: &[Self] = &[Self::Baseline, Self::CouponRequirement, Self::Coupon, Self::Repair];

    /// What it does, in a sentence.
    pub fn about(self) -> &'static str {
        match self {
            Self::Baseline => "The cart works, and three requirements get their flows.",
            Self::CouponRequirement => "A coupon is required before it exists.",
            Self::Coupon => "The coupon arrives with its flow, and the edit breaks the price.",
            Self::Repair => "One line of cart.js is repaired.",
        }
    }

    /// The requirements that it asks for.
    fn requirements(self) -> &'static [Bundled] {
        match self {
            Self::Baseline => &BASELINE,
            Self::CouponRequirement | Self::Coupon => &[COUPON_REQUIREMENT],
            Self::Repair => &[],
        }
    }

    /// Whether a requirement is the one with this sentence, and has all that the preset would draft.
    fn is_met_by(self, text: &str, it: &Requirement) -> bool {
        let needs_flow = self != Self::CouponRequirement && it.retired.is_none();
        it.text == text && (it.flow.is_some() || !needs_flow)
    }
}

/// A copy of the cart sample in the store, connected to a ledger of its own.
#[derive(Debug, Clone)]
pub struct Sample(Ledger);

impl Loop {
    /// Makes a new copy of the cart sample, with no requirement yet.
    ///
    /// # Errors
    ///
    /// If the store cannot be written.
    pub fn cart_sample(&self) -> Result<Sample> {
        let dir = self.store().join("samples").join(id::generate());
        file::create_private_dir(&dir, true).map_err(Error::io("create", &dir))?;
        let sample = Sample(self.ledger(dir)?);
        sample.write_app(Preset::Baseline)?;
        sample.0.init(Preview::new("index.html").viewport(880, 560))?;
        Ok(sample)
    }

    /// Walks a new copy of the cart sample through every [`Preset`], and checks it after each. The
    /// presets' drafts are approved without asking, in that copy alone.
    ///
    /// # Errors
    ///
    /// If this machine cannot record a page. [`doctor`](Self::doctor) says what it lacks.
    pub async fn demo_cart(&self) -> Result<Walkthrough> {
        let sample = self.cart_sample()?;
        let mut stages = Vec::new();
        for &preset in Preset::ALL {
            if let Some(draft) = sample.apply(preset).await? {
                self.approver(sample.dir())?.approve([draft.draft_id])?;
            }
            let check = sample.0.check(Check::new()).await?;
            if let Some(error) = check.requirements.iter().find_map(|it| it.replay.error.clone()) {
                return Err(error);
            }
            stages.push(Stage { preset, about: preset.about().to_owned(), check });
        }
        Ok(Walkthrough { schema_version: SCHEMA_VERSION, app: sample.dir().to_owned(), stages })
    }
}

impl Sample {
    /// The copy's folder.
    pub fn dir(&self) -> &Path {
        self.0.dir()
    }

    /// The copy's ledger.
    pub fn ledger(&self) -> &Ledger {
        &self.0
    }

    /// The same copy, worked on with another handle's progress listener and cancellation.
    #[must_use]
    pub fn with_handle(&self, loops: &Loop) -> Self {
        let mut loops = loops.clone();
        loops.store = self.0.loops.store.clone();
        Self(Ledger { loops, dir: self.0.dir.clone() })
    }

    /// The first preset that has yet to take effect, or nothing if all have. One whose draft is
    /// pending, was rejected or was never made has not.
    ///
    /// # Errors
    ///
    /// If the copy cannot be read.
    pub fn next_preset(&self) -> Result<Option<Preset>> {
        // What was approved once counts, so that revising a requirement undoes no step.
        let decided = self.0.write(|records| records.decided_drafts(self.dir(), usize::MAX))?;
        let drafts = decided.into_iter().map(|stored| stored.draft);
        let approved = drafts.filter(|draft| draft.state == DraftState::Approved);
        let known: Vec<_> =
            approved.flat_map(|draft| draft.changes).filter_map(|it| it.after).collect();
        let app = self.app()?;
        Ok(Preset::ALL.iter().copied().find(|preset| {
            let is_written = match preset {
                Preset::Baseline | Preset::CouponRequirement => true,
                Preset::Coupon => app != Preset::Baseline,
                Preset::Repair => app == Preset::Repair,
            };
            let is_met = |(text, ..): &Bundled| known.iter().any(|it| preset.is_met_by(text, it));
            !(is_written && preset.requirements().iter().all(is_met))
        }))
    }

    /// Puts the app's files as a preset has them, and drafts what the preset asks for that the
    /// ledger lacks, unless a pending draft has it. Presets may come in any order and more than
    /// once. Nothing is approved.
    ///
    /// # Errors
    ///
    /// If the copy cannot be written, or the trials are cancelled. The app is then as it was.
    pub async fn apply(&self, preset: Preset) -> Result<Option<Draft>> {
        let before = self.app()?;
        self.write_app(preset)?;
        let drafted = self.draft(preset).await;
        if drafted.is_err() {
            self.write_app(before)?;
        }
        drafted
    }

    async fn draft(&self, preset: Preset) -> Result<Option<Draft>> {
        let ledger = self.0.list()?;
        let (mut proposals, mut waiting) = (Vec::new(), None);
        for (text, criteria, script) in preset.requirements() {
            let known = ledger.requirements.iter().find(|it| it.text == *text);
            let is_met = |it: &Requirement| preset.is_met_by(text, it);
            if known.is_some_and(is_met) {
                continue;
            }
            let has_it = |draft: &&Draft| {
                !draft.stale && draft.changes.iter().flat_map(|it| &it.after).any(is_met)
            };
            let flow = NewFlow::new(*criteria).script(*script);
            match (ledger.drafts.iter().find(has_it), known) {
                (Some(draft), _) => waiting = Some(draft.clone()),
                (None, Some(it)) => proposals.push(Proposal::bind(&it.id, flow)),
                (None, None) if preset == Preset::CouponRequirement => {
                    proposals.push(Proposal::add(*text));
                }
                (None, None) => proposals.push(Proposal::add(*text).flow(flow)),
            }
        }
        if proposals.is_empty() { Ok(waiting) } else { self.0.propose(proposals).await.map(Some) }
    }

    /// Removes the copy, with its drafts, checks and recordings.
    ///
    /// # Errors
    ///
    /// If the store cannot be written.
    pub fn discard(self) -> Result<()> {
        let (drafts, runs) = self.0.write(|records| {
            let ids = (records.draft_ids(self.dir())?, records.run_ids(Some(self.dir()))?);
            records.erase(self.dir()).map(|()| ids)
        })?;
        let runs =
            runs.iter().map(|id| self.0.loops.store.folder(RunKind::Check, id).dir().to_owned());
        for dir in drafts.iter().map(|id| self.0.draft_dir(id)).chain(runs) {
            // Not every draft has a folder.
            let _ = std::fs::remove_dir_all(dir);
        }
        std::fs::remove_dir_all(self.dir()).map_err(Error::io("remove", self.dir()))
    }

    /// The first preset whose files the app has now.
    fn app(&self) -> Result<Preset> {
        let path = self.dir().join("cart.js");
        let cart = std::fs::read_to_string(&path).map_err(Error::io("read", &path))?;
        let totals = [(WRONG_TOTAL, Preset::Coupon), (RIGHT_TOTAL, Preset::Repair)];
        let found = totals.into_iter().find(|(total, _)| cart.contains(total));
        Ok(found.map_or(Preset::Baseline, |(_, preset)| preset))
    }

    fn write_app(&self, preset: Preset) -> Result<()> {
        let (form, coupon, total) = match preset {
            Preset::Baseline | Preset::CouponRequirement => ("", None, PLAIN_TOTAL),
            Preset::Coupon => (COUPON_FORM, Some(COUPON), WRONG_TOTAL),
            Preset::Repair => (COUPON_FORM, Some(COUPON), RIGHT_TOTAL),
        };
        let (page, cart) = (PAGE.replace(COUPON_PLACE, form), CART.replace(RIGHT_TOTAL, total));
        let files = [
            ("index.html", Some(&*page)),
            ("style.css", Some(STYLE)),
            ("cart.js", Some(&cart)),
            ("coupon.js", coupon),
        ];
        for (name, content) in files {
            let path = self.dir().join(name);
            match content {
                Some(content) => std::fs::write(&path, content),
                None if path.exists() => std::fs::remove_file(&path),
                None => Ok(()),
            }
            .map_err(Error::io("write", &path))?;
        }
        Ok(())
    }
}
