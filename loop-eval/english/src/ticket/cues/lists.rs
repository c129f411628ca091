//! Classes of words that are no cues: nouns in the singular, and the words that rules look for.

use loop_formula::{TextForm, Tone};

/// Those who use an app, where they are the subject.
pub(crate) const PEOPLE: &str = "user visitor shopper customer buyer seller reader writer author \
    owner host guest member admin administrator manager employee employer organizer organiser \
    learner student teacher patient doctor traveler traveller diner couple family homeowner \
    player person staff team newcomer seeker applicant candidate coder developer client \
    subscriber attendee participant adopter tester recruiter analyst planner editor reviewer \
    viewer listener cook parent donor volunteer tenant landlord agent operator researcher creator \
    freelancer coach trainer renter driver neighbor neighbour resident voter instructor tutor \
    merchant vendor artist collector fan designer accountant nurse clerk moderator contributor \
    colleague passenger rider investor blogger photographer chef athlete gamer respondent \
    supervisor founder marketer tourist borrower librarian gardener runner sender recipient";

/// What people call the whole of what they see.
pub(crate) const SCENES: &str = "page screen app site view dashboard profile detail window pane \
    interface ui application website overview home homepage";

/// Those of them that are no part of a page's name.
pub(crate) const SCREENS: &str = "page screen view app site pane window";

/// Pages that go by these names whatever their titles are.
pub(crate) const USUAL_PAGES: &str = "login log-in sign-in signin signup sign-up registration \
    register dashboard home homepage cart checkout settings profile account";

/// What shows a text or a number, and need not be found for that to be checked.
pub(crate) const BEARERS: &str = "counter count line text bar summary subtitle subheading caption \
    label indicator readout figure stat number tally breadcrumb hint note greeting state total \
    value display tracker area box content placeholder";

/// What may stand before a bearer and leave it one.
pub(crate) const BEARER_PARTS: &str = "header heading search results result page empty";

/// Bearers of a number.
pub(crate) const COUNTERS: &str = "count counter total tally";

/// Words that a figure's label on the page leaves out.
pub(crate) const UNLABELLED: &str = "count counter number value overall figure stat amount \
    readout display tally";

/// Collections that any page may be said to have.
pub(crate) const LISTS: &str = "list grid board feed result catalog catalogue library gallery \
    timeline thread conversation chat discussion directory collection listing search queue tree \
    log roster lineup choice";

/// Parts of a page that have no title to be found by.
pub(crate) const UNTITLED: &str = "side main detail details results filter filters";

/// Nouns of the formula's kinds that tickets use too loosely to be taken for them.
pub(crate) const LOOSE_KINDS: &str = "listing feed grid line box area caption select image photo \
    element";

/// Nouns for a button with no words on it.
pub(crate) const ICONS: &str = "arrow icon control";

/// Nouns for what tells the user something, each with its tone.
pub(crate) const MESSAGES: &[(Option<Tone>, &str)] = &[
    (Some(Tone::Error), "error validation complaint"),
    (Some(Tone::Warning), "warning"),
    (Some(Tone::Success), "success confirmation"),
    (None, "feedback prompt"),
];

/// Nouns that follow the words of a message: "the login failed toast".
pub(crate) const NOTICES: &str = "toast message error banner notification alert notice warning";

/// Nouns for a short text on an item, which is all that they say of it.
pub(crate) const TAGS: &str = "badge tag label chip pill marker flag indicator text";

/// The fields that such a text may be of.
pub(crate) const TAGGED_FIELDS: &str = "status category priority type";

/// What any item may have, whether or not it labels that.
pub(crate) const FIELDS: &str = "status priority category type price amount date time name number \
    title note role location level tag tags rating score quantity duration owner assignee author \
    email phone address size fee cost balance description genre difficulty deadline style stock \
    salary city company department progress";

/// Fields that are known by the form of their values.
pub(crate) const FORMS: &[(TextForm, &str)] = &[
    (TextForm::Email, "email|email address"),
    (TextForm::Price, "price|fee|cost"),
    (TextForm::Date, "date|due date"),
    (TextForm::Time, "time|timestamp"),
    (TextForm::Percentage, "percentage"),
];

/// The field that a word of order or of rank implies.
pub(crate) const IMPLIED_FIELDS: &[(&str, &str)] = &[
    ("price", "cheapest cheaper expensive priciest"),
    ("date", "newest oldest latest earliest soonest recent chronological chronologically"),
    ("name", "z a-z z-a alphabetically alphabetical"),
];

/// Verbs of the table that are nouns as often.
pub(crate) const ALSO_NOUNS: &str = "list lists listing listings count counts names offer offers \
    feature features view views report reports state states display match matches hits return \
    returns cover costs change changes update updates lead leads mention mentions claim claims \
    quote quotes post records logs totals use uses show shows reading readings greeting gain gains \
    drop present notice tracks host hosts need needs stay stays load increase move moves stand \
    open seats credits sports hands triggers previews thanks shifts slip slips repeats";

/// What follows a noun, and no verb.
pub(crate) const AFTER_NOUNS: &str = "is are has have shows reads says goes drops rises stays \
    remains still now changes contains lists counts displays holds increases decreases = of and in";

/// Nouns that look like something being done.
pub(crate) const NOT_DOINGS: &str = "nothing everything something heading rating ranking \
    remaining pending warning listing booking meeting showing morning evening greeting existing \
    upcoming missing matching landing billing pricing shipping training wedding";

/// Past forms that do not end in "ed".
pub(crate) const IRREGULAR_PASTS: &str = "made wrote chose left put set sent bought gave took \
    paid kept built began hid read";

/// What a person does who only looks.
pub(crate) const LOOKING: &str = "see sees find finds notice notices";

/// What is said of a person, and of no item.
pub(crate) const PERSONAL_VERBS: &str = "sees finds notices lands receives can";

/// Words that open a sentence with how things were set up.
pub(crate) const SETTINGS: &str = "with without if as back";

/// Nouns for what a script does, which may head a note: "Tag filter: 3 results".
pub(crate) const DOINGS: &str = "filter filters search query sort click reload refresh";

/// A verb that leaves a thing there, and a page behind.
pub(crate) const LEAVING: &str = "leave leaves leaving left";

/// Verbs that add nothing before a noun: "every listed row".
pub(crate) const SHOWN: &str = "listed shown displayed visible matching available returned";

/// Verbs that take a person somewhere.
pub(crate) const TAKING: &str = "takes brings sends returns leads redirects drops lands";

/// Nouns for what a search finds.
pub(crate) const HITS: &str = "hit result match";

/// Verbs that say of a field that it has what was typed.
pub(crate) const KEEPING: &str = "keep keeps keeping kept preserved preserves retained retains \
    holds remembered remembers";

pub(crate) const SPANS: &str = "year month week hour minute night";

pub(crate) const APPEARING: &str = "appear appears appeared reappears shows shown displayed";

/// Verbs that give the sum of some items, and no value of any.
pub(crate) const SUMMING: &str =
    "totals totalling totaling worth come comes add adds amount amounts";

/// What the first number of a share usually is.
pub(crate) const ACHIEVED: &str = "done complete completed";

/// Words for the state of a control, each with the formula's word for it.
pub(crate) const STATES: &[(&str, &str)] = &[("off", "unchecked"), ("active", "selected")];

pub(crate) const RELOADS: &str = "reload refresh reloading refreshing";

/// Words that say that a text is a page's heading.
pub(crate) const TITLED: &str = "titled headed entitled";

/// The small words in a title that is written in capitals: "Add to Cart".
pub(crate) const JOINTS: &str = "to of and as in for the";

/// Words that a button leaves out of what it offers.
pub(crate) const SMALL_WORDS: &str = "the a an my their your our his her to it them again for";

pub(crate) const DAYS: &str = "mon tue wed thu fri sat sun monday tuesday wednesday thursday \
    friday saturday sunday";

/// Words of formulas that can carry a denial.
pub(crate) const NEGATIVE: &str = "not no never gone 0 enabled disabled checked unchecked \
    collapsed expanded";

pub(crate) const DEFINITE: &str = "the its their my";

/// Determiners that stand alone as often: "each shows".
pub(crate) const PRONOUN_LIKE: &str = "each both all none neither nothing that this";

/// What follows a verb, and no noun.
pub(crate) const OBJECTS: &str = "the its my their his her me him them it";

pub(crate) const ARTICLES: &str = "the a an no";

pub(crate) const SUBJECTS: &str = "i we they he she";

/// The first words of verbs of the table that make no clause.
pub(crate) const NOT_FINITE: &str = "to there on available";

/// Nouns that name a part of any page, whatever follows them.
pub(crate) const USUAL_LABELS: &str = "heading title total";
