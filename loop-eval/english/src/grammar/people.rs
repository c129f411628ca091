//! People as subjects, and what they are told: "the traveller is warned that the date has passed".

use loop_formula::{Kind, Pattern, Predicate as P, Tone};

use super::predicate::is;
use super::statement::Statement;
use super::{Parser, Reads, map};
use crate::meaning::{Aspect, Mark, Noun, Said};
use crate::token::TokenClass;
use crate::words::{COPULAS, STATES, has, is_plain_word};

/// What only a person does, whatever that person is called.
pub(super) const PERSONAL: &str = "see~|notice~|told|asked|warned|informed|notified|prompted|reminded|greeted|\
    taken/redirected/returned/sent/brought/routed back? to|land~/arrive~ back? on/at|signed/logged in/out|presented with|reassured|thanked|welcomed|nudged|turned down/away|hear~/learn~ that";

/// What a thing does too. It is read as of a person if the noun is like one for a person.
pub(super) const GETTING: &str = "get~|receive~|find~|given|offered|shown|left with|read about|choose/pick between/from/among|end~ up at/on/with|come~ back to find";

/// Endings of nouns for people, for the verbs that do not tell.
const AGENTS: &[&str] = &[
    "er", "or", "ee", "ist", "ant", "ent", "ian", "admin", "staff", "guest", "cook", "host",
    "team", "chef", "coach", "lead", "family", "one", "couple", "people", "person",
];

const TELLS: &str = "told/informed/notified/warned/reminded/asked/prompted/alerted/reassured/advised/nudged/invited/encouraged/urged|\
    tell~/warn~/ask~/remind~/prompt~/inform~/invite~/advise~ me/us/them/him/her|hear~/learn~/confirm~/explain~/complain~/warns/asks/notes/announces/indicates/suggests";

/// The same, with the person after it.
const TELLS_SOMEONE: &str = "tell~|warn~|ask~|remind~|prompt~|inform~|invite~|advise~";

const ENDS_PARAPHRASE: &str = "and but so because when while after before";

/// The most words of a message that are given in the writer's own.
const MAX_PARAPHRASE: usize = 14;

impl Parser<'_> {
    /// The end of each noun phrase that could be a person: "the job seeker", "a shopper who …".
    pub(super) fn person_ends(&self, at: usize) -> Vec<usize> {
        let from = self.skip(at, "the|a|an|every|each|any|our");
        let from = self.skip(from, "new|returning|signed-in|logged-in|signed-out|logged-out");
        let nouns =
            self.common_nouns(from).into_iter().filter(|(_, end)| self.kinds(end - 1).is_empty());
        let mut ends: Vec<usize> = nouns
            .map(|(_, end)| end)
            .chain(self.eat(at, "someone|anyone|everyone|he|she"))
            .collect();
        for end in ends.clone() {
            let doing = self.eat(end, "who").or(self.key(end).ends_with("ing").then_some(end + 1));
            // It ends where the person's own verb comes.
            let is_verb = |at: &usize| {
                self.leads(*at).iter().any(|(_, verb)| {
                    self.eat(*verb, PERSONAL)
                        .or(self.eat(*verb, GETTING))
                        .or(self.eat(*verb, "has|starts with"))
                        .or(self.eat(*verb, TELLS))
                        .is_some()
                })
            };
            let is_open =
                |at: &usize| self.follows(*at, "and|or|but|not|has|have|is|are|to|who|that");
            let verb = doing.and_then(|from| {
                (from.max(end + 1)..self.context_end(from)).filter(|at| !is_open(at)).find(is_verb)
            });
            let has_clause = |verb: &usize| {
                self.key(end) != "who"
                    && (end..*verb).any(|at| {
                        has(COPULAS, self.key(at)) && !self.follows(at, "that")
                            || self.key(at) == "that" && !has(COPULAS, self.key(at + 1))
                            || self.tokens[at].is_quoted()
                    })
            };
            ends.extend(verb.filter(|it| !has_clause(it)));
        }
        ends
    }

    pub(super) fn is_agent(&self, at: usize, end: usize) -> bool {
        let is_modifier = |at: &usize| {
            has("who in to at from with on", self.key(*at))
                || self.key(*at).ends_with("ing")
                || self.key(*at).ends_with("ed")
        };
        let modifier = (self.skip(at, "the|a|an") + 1..end).find(is_modifier);
        let head = self.key(modifier.unwrap_or(end) - 1);
        modifier.is_some_and(|at| self.key(at) == "who")
            || self.eat(at, "he|she").is_some()
            || AGENTS.iter().any(|it| head.strip_suffix('s').unwrap_or(head).ends_with(it))
    }

    /// A clause about someone who uses the app. Who that is, is not judged.
    pub(super) fn personal(&self, at: usize) -> Reads<Statement> {
        let mut reads = Vec::new();
        let known = self.row(self.skip(at, "the"), super::vocabulary::SUBJECTS).map(|(_, end)| end);
        for end in self.person_ends(at).into_iter().filter(|end| known != Some(*end)) {
            let verbs = || self.leads(end).into_iter().map(|(_, verb)| verb);
            let is_sure = verbs().any(|verb| self.eat(verb, PERSONAL).is_some());
            let is_likely = verbs().any(|verb| self.eat(verb, GETTING).is_some())
                || self.eat(end, "stay~/remain~/is/are still? on").is_some()
                || self.key(at + 2) == "who";
            if is_sure || is_likely && self.is_agent(at, end) {
                let said = self.verb_phrases(end, &Noun::viewer().into(), false);
                reads.extend(map(said, |it| it.after(&[Mark::Ignored(at..end)])));
            }
        }
        reads
    }

    /// "Is told that the password is too short", "is asked to confirm", "is warned".
    pub(super) fn told(&self, at: usize) -> Reads<Said> {
        let appears =
            |noun: Noun| Said::Of(noun.into(), Box::new(is(P::Visible, Aspect::Appearance)));
        let any = |kind, tone| Noun { plural: true, ..Noun::of_kind(kind, tone) };
        let person = self.eat(at, TELLS_SOMEONE).map_or(Vec::new(), |at| self.person_ends(at));
        let person = person
            .into_iter()
            .filter(|end| self.eat(*end, "that|to|about|for|whether|if").is_some())
            .take(1);
        let reported =
            self.eat(at, "say~/state~/show~/report~ that|says/states there").map(|end| end - 1);
        let mut reads = Vec::new();
        for next in self.ends(at, TELLS).into_iter().chain(person).chain(reported) {
            if let Some(end) =
                self.eat(next, "to confirm|for confirmation|if/whether they/i/we are/am sure")
            {
                let dialog = |last| (appears(any(Kind::Dialog, None).ignoring(end..last)), last);
                reads.extend(
                    self.eat(end, "the/their/my")
                        .or(self.key(end).ends_with("ing").then_some(end))
                        .map_or(Vec::new(), |at| self.gists(at))
                        .into_iter()
                        .map(|(_, last)| dialog(last)),
                );
                reads.push(dialog(end));
                continue;
            }
            let from = self.skip(next, "that|to|about|of|for|whether|if");
            let quoted = self
                .patterns(self.skip(from, ":"))
                .into_iter()
                .filter(|_| self.quoted(self.skip(from, ":")).is_some());
            reads.extend(map(quoted, Said::Told));
            reads.extend(map(self.gists(from), Said::Told).into_iter().filter(|_| {
                from > next
                    || self.follows(
                        next,
                        "told|informed|warned|notified|me|us|them|confirms|says|states",
                    )
            }));
            if self.eat(at, "warned|alerted").is_some() {
                let toned =
                    [Tone::Warning, Tone::Error].map(|it| appears(any(Kind::Message, Some(it))));
                reads.push((Said::Either(toned.to_vec()), next));
            }
        }
        for (gist, next) in self.rows(at, &[("thank", "thanked"), ("welcome", "welcomed")]) {
            let end = self.eat(next, "back").map(|end| ("welcome back", end));
            reads.push(
                end.map_or((Said::Told(Pattern::Gist(gist.to_owned())), next), |(it, end)| {
                    (Said::Told(Pattern::Gist(it.to_owned())), end)
                }),
            );
        }
        reads.extend(
            self.eat(at, "turned down/away")
                .map(|end| (appears(any(Kind::Message, Some(Tone::Error))), end)),
        );
        // Whoever "they" were before, it is a person who is told.
        let is_passive =
            self.key(at).ends_with("ed") && self.key(at) != "confirmed" || self.key(at) == "told";
        map(
            reads,
            |said| if is_passive { Said::Of(Noun::viewer().into(), Box::new(said)) } else { said },
        )
    }

    /// What opens a clause and only says who sees it: "guests can see that".
    pub(super) fn witnessed(&self, at: usize) -> Vec<usize> {
        let seeing = "can? see~/tell~/find~/notice~ that|can? see~/tell~ at a glance that|can? see~/tell~ right away that";
        let persons = self.person_ends(at).into_iter().filter(|end| self.is_agent(at, *end));

        persons.filter_map(|end| self.eat(end, seeing)).collect()
    }

    /// What a message says in the writer's own words, up to where its clause could end.
    pub(super) fn gists(&self, at: usize) -> Reads<Pattern> {
        let mut reads = Vec::new();
        for (end, token) in (at + 1..).zip(self.tokens.iter().skip(at).take(MAX_PARAPHRASE)) {
            if token.is_quoted()
                || token.class == TokenClass::Punctuation
                || has(ENDS_PARAPHRASE, &token.key)
            {
                break;
            }
            let is_telling = self.tokens[at..end]
                .iter()
                .any(|it| is_plain_word(&it.key) || has(STATES, &it.key));
            let is_whole = self.token(end).is_none_or(|it| {
                it.class == TokenClass::Punctuation || has(ENDS_PARAPHRASE, &it.key)
            });
            let goes_on = self.eat(end, "appear~|show~ up?|pop~ up|is/are/should/must be? shown/displayed/visible|within|at the").is_some();
            if is_telling && (is_whole || goes_on) {
                reads.push((Pattern::Gist(self.typed(at, end)), end));
            }
        }
        reads
    }
}
