//! Ways of naming a step of the script: `clicking "Save"`, "the second save", "I log in".

use super::{Parser, Reads, Table, map};
use loop_formula::{Ordinal, StepRef, Verb};

use crate::token::TokenClass;
use crate::words::{FUNCTION_WORDS, NEGATIONS, VERBS, has, is_plain_word};

/// A step's verb: one that scripts have, or a word to look for in the step.
type StepVerb = Result<Verb, &'static str>;

const DOINGS: Table<StepVerb> = &[
    (
        Ok(Verb::Click),
        "click~/tap~ on/in/at/outside/away/elsewhere?|press~|hit~|push~|hold~ down?|keypress",
    ),
    (Ok(Verb::DoubleClick), "double-click~ on?|double click~ on?"),
    (Ok(Verb::Hover), "hover~ over/on?|mouse~ over"),
    (Ok(Verb::Check), "check~|tick~"),
    (Ok(Verb::Uncheck), "uncheck~|untick~"),
    (
        Ok(Verb::Type),
        "type~ in/into?|enter~|fill~ in/out?|fix~|correct~|valid/invalid input|paste~",
    ),
    (Ok(Verb::Select), "select~|choose~|pick~"),
    (Ok(Verb::Submit), "submit~|form? submission"),
    (Ok(Verb::Drag), "drag~|drop~"),
    (Ok(Verb::Upload), "upload~|attach~"),
    (Ok(Verb::Scroll), "scroll~ down/up?"),
    (Ok(Verb::Reload), "page? reload~/refresh~"),
    (Ok(Verb::Visit), "visit~|go~/navigate~ to"),
    (Err("log in"), "log~ in|login|log-in"),
    (Err("log out"), "log~ out|logout"),
    (Err("sign in"), "sign~ in|signin|sign-in"),
    (Err("sign out"), "sign~ out"),
    (Err("sign up"), "sign~ up|signup|sign-up"),
    (Err("checkout"), "check~ out|checkout"),
    (Err("pay"), "pay~|payment"),
    (Err("delete"), "deletion"),
    (Err("register"), "registration"),
    (Err("withdraw"), "withdrawal"),
    (Err("remove"), "removal"),
    (Err("navigate"), "navigate~ around?"),
    (Err("cancel"), "cancellation"),
];

/// Verbs that are looked for in a step's label and selector.
const LABEL_VERBS: &str = "accept add apply approve archive book buy calculate cancel change \
    clear close complete confirm convert copy create delete dismiss download edit empty expand \
    export filter fire import increase invite jump mark move open order place post publish \
    purchase register remove rename reset restart retry save search send share shoot sort start \
    subscribe switch toggle track undo update activate assign clone collapse continue decline \
    decrease decrement deposit disable duplicate enable finish flag follow generate increment \
    join pause pin play proceed rate redeem redo reject reorder reply reserve resize restore \
    resume revert schedule set skip star swap sync transfer unsubscribe upgrade vote withdraw";

/// Keys that name their own step: "closes on Escape".
pub(super) const KEYS: &str = "escape|esc|enter|space|spacebar|backspace";

const ACTOR: &str = "i/we/you/they/someone have/had/then/am/are?|\
    the/a? user/player/customer/visitor/shopper/users has/had/then?";
const PREPOSITIONS: &str = "in into on onto to from with as of for over by out up";
const ARTICLES: &str = "the a an my their your its another some";

impl Parser<'_> {
    fn doings(&self, at: usize) -> Reads<StepVerb> {
        let mut reads = self.rows(at, DOINGS);
        let token = self.token(at).filter(|it| it.class == TokenClass::Word);
        let forms = token.into_iter().flat_map(|it| [&it.key].into_iter().chain(&it.bases));
        let mut known = forms.filter(|form| has(LABEL_VERBS, form));
        let verb = known.next().and_then(|form| LABEL_VERBS.split(' ').find(|verb| verb == form));
        reads.extend(verb.map(|verb| (Err(verb), at + 1)));
        reads
    }

    /// A step, or the last of several with "and"; the shortest reading first.
    pub(super) fn steps(&self, at: usize) -> Reads<StepRef> {
        self.memos.steps.at(at, || {
            self.nested(|| {
                let mut reads = self.step(at);
                for (_, end) in reads.clone() {
                    let next = self
                        .eat(end, ",? and then?|,? then")
                        .filter(|next| self.key(end) == "and" || self.key(*next) != "the");
                    reads.extend(next.map_or(Vec::new(), |next| self.steps(next)));
                }
                reads
            })
        })
    }

    fn step(&self, at: usize) -> Reads<StepRef> {
        let mut reads = self.numbered_step(at);
        if let Some(end) = self.eat(at, KEYS).filter(|_| {
            self.follows(at, "on|after|upon")
                || at == 0
                    && self.key(1).ends_with('s')
                    && self.row(1, super::vocabulary::EFFECTS).is_some()
        }) {
            let words = Some(self.typed(at, end));
            reads.push((
                StepRef::Described { verb: Some(Verb::Click), words, which: None },
                self.skip(end, "key|press"),
            ));
        }
        if let Some((times, end)) = self
            .whole(at)
            .filter(|(n, _)| *n > 0)
            .and_then(|(n, next)| Some((n, self.eat(next, "click/clicks/press/presses/tap/taps")?)))
        {
            reads.push((
                StepRef::Described {
                    verb: Some(Verb::Click),
                    words: None,
                    which: Some(Ordinal::Nth(times)),
                },
                end,
            ));
        }
        let article = self.skip(at, "the|a|an|each|every|any");
        let (which, next) =
            self.ordinal(article).map_or((None, article), |(which, next)| (Some(which), next));
        let described = |words| StepRef::Described { verb: None, words, which };
        reads.extend(
            self.eat(next, "action|step|interaction")
                .filter(|_| next > at)
                .map(|end| (described(None), end)),
        );
        if let Some((words, next)) = self.quoted(next) {
            reads.extend(self.eat(next, "step").map(|end| (described(Some(words)), end)));
        }
        let actor = self.eat(at, ACTOR);
        let start = actor.unwrap_or(next);
        for (doing, from) in self.doings(
            self.eat(start, "start~|begin~|keep~|finish~")
                .filter(|next| self.key(*next).ends_with("ing"))
                .unwrap_or_else(|| self.skip(start, "successfully|successful|failed")),
        ) {
            let nominal = actor.is_none() && next > at && self.eat(from - 1, "on").is_none();
            let transitive =
                !matches!(doing, Err(_) | Ok(Verb::Reload | Verb::Scroll | Verb::Submit));
            let object = self.verbatim(from).is_some()
                || self.token(from).is_some_and(|token| token.is_capitalised());
            let fits = |to: &usize| {
                // A reload has no "with".
                let is_plain =
                    doing != Ok(Verb::Reload) || (from..*to).all(|at| self.key(at) != "with");
                is_plain && if *to == from { nominal || !(transitive && object) } else { !nominal }
            };
            for to in self.object_ends(from).into_iter().filter(fits) {
                let to_end = self.skip(
                    to,
                    "step|completes|succeeds|finishes|ends|\
                        is/has complete/completed/done/finished/over|goes through|successfully",
                );
                let (times, end) = self.repetition(to_end);
                reads.push((self.described_step(doing, from..to, which.or(times)), end));
            }
        }
        for to in self.object_ends(at).into_iter().skip(1) {
            let Some(verb) = self.eat(to, "is|are|was|were|gets|has/have/'s been") else {
                continue;
            };
            let participle = self.key(verb).ends_with("ed")
                || has("sent chosen paid held set reset", self.key(verb))
                || (self.key(verb) == "hit" && self.eat(at, KEYS).is_some());
            let picked = self.key(verb) == "selected" && self.quoted(at).is_some();
            if picked
                || participle
                    && !has(
                        "checked unchecked selected expanded closed opened enabled disabled \
                         collapsed finished generated increased decreased incremented \
                         decremented paused",
                        self.key(verb),
                    )
            {
                for (doing, end) in self.doings(verb) {
                    let (times, end) = self.repetition(self.skip(end, "empty|blank|successfully"));
                    reads.push((self.described_step(doing, at..to, times), end));
                }
            }
        }
        reads
    }

    /// A step by a word that is in no table: "after the withdrawal", "after rescheduling".
    pub(super) fn named_event(&self, at: usize) -> Option<(StepRef, usize)> {
        let from = self.skip(at, "the|a|an");
        let word = self.key(from);
        let is_event = ["ing", "al", "ion", "ment"].iter().any(|end| word.ends_with(end))
            && !has("total modal loading animation notification confirmation", word);
        let fits = is_event
            && is_plain_word(word)
            && self.kinds(from).is_empty()
            && !self.token(from)?.is_capitalised()
            && self.follows(at, "after|upon|following|before")
            && (self.follows(at, "before") || self.vocabulary.may_have(word));
        if !fits {
            return None;
        }
        let end = if from == at { self.object_ends(from + 1).pop()? } else { from + 1 };
        Some((StepRef::Described { verb: None, words: Some(word.to_owned()), which: None }, end))
    }

    fn numbered_step(&self, at: usize) -> Reads<StepRef> {
        let by_ordinal = match self.ordinal(self.skip(at, "the")) {
            Some((Ordinal::Nth(n), next)) => self.eat(next, "step").map(|end| (n, end)),
            _ => None,
        };
        let number = self.eat(at, "step").and_then(|at| self.whole(at)).or(by_ordinal);
        map(number.filter(|(n, _)| *n > 0), StepRef::Number)
    }

    /// "Twice", "for the third time".
    fn repetition(&self, at: usize) -> (Option<Ordinal>, usize) {
        let at = self.eat(at, "for").and_then(|at| self.duration(at)).map_or(at, |(_, end)| end);
        let nth = self
            .ordinal(self.skip(at, "for? the/a"))
            .and_then(|(n, next)| Some((n, self.eat(next, "time")?)));
        let count = self.whole(at).filter(|(n, _)| *n > 0);
        let count = count.and_then(|(n, next)| Some((Ordinal::Nth(n), self.eat(next, "times")?)));
        let word = self.row(
            at,
            &[(Ordinal::Nth(1), "once"), (Ordinal::Nth(2), "twice"), (Ordinal::Last, "again")],
        );
        nth.or(count).or(word).map_or((None, at), |(which, end)| (Some(which), end))
    }

    /// Where the object of a step's verb can end.
    fn object_ends(&self, at: usize) -> Vec<usize> {
        let mut ends = vec![at];
        for (index, token) in self.tokens.iter().enumerate().skip(at).take(12) {
            let key = token.key.as_str();
            let opens = index == at || has(PREPOSITIONS, self.key(index - 1));
            let reserved = [NEGATIONS, FUNCTION_WORDS, VERBS].iter().any(|list| has(list, key));
            let label = token.is_capitalised() && key != "i" && !has(ARTICLES, key);
            let free = has(
                "everything something anything it them all both longer shorter higher bigger \
                 smaller larger one two three four five next last back more down x plus minus",
                key,
            );
            if has(PREPOSITIONS, key) || (has(ARTICLES, key) && opens) {
                ends.extend(has("in out up", key).then_some(index + 1));
            } else if token.class == TokenClass::Punctuation
                || (reserved && !(label && opens) && !free)
            {
                break;
            } else {
                ends.push(index + 1);
            }
        }
        ends
    }

    fn described_step(
        &self,
        doing: StepVerb,
        object: std::ops::Range<usize>,
        which: Option<Ordinal>,
    ) -> StepRef {
        let words = match doing {
            Err(word) => {
                let named =
                    object.clone().find_map(|at| self.verbatim(at)).map(|(text, _)| text).or_else(
                        || {
                            let from = object.clone().find(|at| {
                                *at > 0 && self.tokens[*at].is_capitalised() && !self.is_shouted
                            })?;
                            let to = (from..object.end).find(|at| {
                                has(PREPOSITIONS, self.key(*at)) || !self.kinds(*at).is_empty()
                            });
                            Some(self.typed(from, to.unwrap_or(object.end)))
                                .filter(|name| !name.is_empty())
                        },
                    );
                let noun = object.start + 1;
                let specific = (self.key(object.start) == "the"
                    || word == "switch" && self.key(object.start) == "to")
                    && noun + 1 == object.end
                    && is_plain_word(self.key(noun))
                    && self.kinds(noun).is_empty();
                let named = named.or_else(|| specific.then(|| self.key(noun).to_owned()));
                Some(named.map_or(word.to_owned(), |name| format!("{word} {name}")))
            }
            Ok(Verb::Reload | Verb::Scroll) => None,
            Ok(verb) => self.object_words(verb, object),
        };
        StepRef::Described { verb: doing.ok(), words, which }
    }

    /// The words of an object that a step's label, selector or value would have.
    fn object_words(&self, verb: Verb, object: std::ops::Range<usize>) -> Option<String> {
        if let Some((text, _)) = object.clone().find_map(|at| self.verbatim(at)) {
            return Some(text);
        }
        let aside = |at: &usize| {
            has(PREPOSITIONS, self.key(*at))
                && has(ARTICLES, self.key(at + 1))
                && at + 1 < object.end
        };
        let mut to = object.clone().skip(1).find(aside).unwrap_or(object.end);
        let idle = |at: &usize| {
            has(ARTICLES, self.key(*at))
                || has(
                    "everything something anything it them in out blank empty correctly properly",
                    self.key(*at),
                )
                || self.ordinal(*at).is_some()
        };
        let from = (object.start..to).find(|at| !idle(at))?;
        let noun = |at: &usize| {
            self.kinds(*at).iter().any(|(_, end)| *end == to) && !self.tokens[*at].is_capitalised()
        };
        to = (from..to).find(noun).unwrap_or(to - usize::from(has("key bar", self.key(to - 1))));
        // "Typing an invalid email" does not say what was typed.
        let vague = matches!(verb, Verb::Type | Verb::Select | Verb::Upload | Verb::Submit)
            && has("a an some my", self.key(object.start));
        (from < to && !vague).then(|| self.typed(from, to))
    }

    /// What a user "can" do: "log in", "place an order".
    pub(super) fn feat(&self, at: usize) -> Reads<String> {
        let able = self.follows(at, "can|to|successfully");
        let mut reads = Vec::new();
        if let Some(next) = self
            .eat(at, "get~/make~ it? through the?")
            .filter(|next| is_plain_word(self.key(*next)))
        {
            reads.push((self.typed(next, next + 1), next + 1));
        }
        for (doing, from) in self.doings(at) {
            if (able && doing.is_err())
                || doing == Ok(Verb::Submit)
                || doing.is_err_and(|word| word.contains(' '))
            {
                let ends = self.object_ends(from).into_iter();
                // "Can delete existing types" is an ability, and no one flow.
                let is_one = |to: &usize| {
                    *to == from
                        || loop_formula::inflect::singular(self.key(to - 1)).is_none()
                        || has(ARTICLES, self.key(from))
                };
                let plain = ends
                    .filter(|to| self.tokens[from..*to].iter().all(|t| t.class == TokenClass::Word))
                    .filter(is_one);
                reads.extend(plain.map(|to| (self.typed(at, to), to)));
            }
        }
        reads
    }
}
