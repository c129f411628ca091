//! Where things are: pages, their parts, and the controls in them.

use loop_formula::{Kind, Pick, Thing};

use super::cursor::Cursor;
use super::{PendingWords, Topics};
use crate::ticket::cues::{COUNTERS, Cue, FIELDS, Link};
use crate::ticket::glossary::HOLDERS;
use crate::ticket::phrases::{Phrase, Unit};
use crate::ticket::things::{
    self, PhraseMeaning, ShownValue, inside, item, kind_of, name_of, named,
};
use crate::ticket::topic::{Comment, Topic, TopicSubject};
use crate::words::has;

impl Topics {
    /// Whether what stands before a phrase makes a place of it.
    pub(super) fn is_holder(&self, phrase: &Phrase) -> bool {
        match self.pending.link {
            Some(Link::In | Link::From) => true,
            Some(Link::To) => self.pending.verb.is_some(),
            Some(Link::Of) => self.pending.field.is_none() && phrase.name.is_none(),
            _ => self.is_arriving(),
        }
    }

    /// What a phrase stands for, given that it may be where something is.
    pub(super) fn locate(
        &self,
        phrase: &Phrase,
        cursor: &Cursor<'_>,
        meant: PhraseMeaning,
    ) -> PhraseMeaning {
        let link = self.pending.link;
        let has_value = self.is_on_holder() || self.pending.field.is_some();
        let is_change = has_value && matches!(link, Some(Link::To | Link::From));
        let (holds, lists) = (self.is_holder(phrase) && !is_change, lists(phrase, cursor));
        let is_name = phrase.kind.is_none() && !phrase.has_amount();
        if self.is_arriving()
            && is_name
            && !matches!(meant, PhraseMeaning::Scene(_) | PhraseMeaning::Unknown)
        {
            return PhraseMeaning::Scene(Some(
                phrase.name.as_ref().map_or(phrase.label(), |it| it.text.clone()),
            ));
        }
        let has_value_itself = phrase.names(&[Kind::Field, Kind::Dropdown])
            || phrase.names(&[Kind::Item, Kind::Column]) && !phrase.names(&[Kind::Section])
            || phrase.names(&[Kind::Item]) && cursor.value_after().is_none();
        // An item that has its place is said to show a name that items show.
        let is_detail = self.is_on_item()
            && phrase.names(&[Kind::Cell])
            && self.topic().is_some_and(|it| it.place.is_some() && it.clause == self.clause);
        let is_arrived_at = self.is_arriving() && matches!(meant, PhraseMeaning::Scene(_));
        let may_be_place = is_name && !self.pending.is_marked && phrase.owner.is_none();
        let is_input = phrase.names(&[Kind::Field]) && !phrase.names(&[Kind::Section]);
        let is_place =
            (holds && !is_input || lists && !has_value_itself) && !is_detail && !is_arrived_at;
        if let Some(place) =
            things::place(phrase, cursor.glossary).filter(|_| may_be_place && is_place)
        {
            return place;
        }
        match meant {
            PhraseMeaning::Label(words) if self.is_backdrop(&words, phrase, cursor) => {
                PhraseMeaning::Scene(None)
            }
            PhraseMeaning::Label(words)
                if cursor.is_first() && cursor.cue(1) == Some(Cue::Opens) =>
            {
                PhraseMeaning::Scene(Some(words))
            }
            PhraseMeaning::Label(words)
                if holds && link != Some(Link::Of) && phrase.opener.is_some() =>
            {
                if cursor.glossary.names(&words, &[Kind::Cell]) {
                    PhraseMeaning::Label(words)
                } else if self.pending.is_denied
                    || has("name place", &phrase.head())
                    || !cursor.glossary.knows(&words)
                {
                    PhraseMeaning::Unknown
                } else {
                    PhraseMeaning::Place(named(Pick::The, Some(&words), false, Some(Kind::Section)))
                }
            }
            PhraseMeaning::Control(tab) if kind_of(&tab) == Some(Kind::Tab) => {
                let has_object = cursor.value_after().is_some_and(|it| it.number.is_none());
                let has_content = lists && has_object && name_of(&tab).is_some();
                if holds || has_content {
                    PhraseMeaning::Place(tab)
                } else {
                    PhraseMeaning::Control(tab)
                }
            }
            meant => meant,
        }
    }

    /// Whether some words are a place, or the bearer of what follows, that nothing on the page is
    /// called. They only say roughly where the rest is.
    fn is_backdrop(&self, words: &str, phrase: &Phrase, cursor: &Cursor<'_>) -> bool {
        let glossary = cursor.glossary;
        let titles =
            HOLDERS.iter().chain([&Kind::Heading]).flat_map(|it| glossary.of_kind(words, *it));
        let is_called = titles.into_iter().any(|it| it.split(' ').count() <= 3)
            || glossary.whole(words).is_some()
            || has(FIELDS, &phrase.head())
            || has(COUNTERS, &phrase.head());
        let verb = cursor.past(|it| it == Cue::Still).and_then(Unit::cue);
        let has_content = matches!(verb, Some(Cue::Has | Cue::Reads | Cue::Opens | Cue::Told))
            && cursor.units.len() > 2
            || (cursor.cue(1), cursor.cue(2)) == (Some(Cue::Is), Some(Cue::Link(Link::In)));
        let may_be_item = self.recent_item(1).is_some() && phrase.words.len() == 1;
        let is_place = self.pending.link == Some(Link::In)
            && phrase.opener.is_some()
            && !self.pending.is_denied
            && !matches!(self.subject(), Some(TopicSubject::Figure(_)));
        !is_called
            && phrase.owner.is_none()
            && matches!(phrase.opener, Some(Cue::The | Cue::A) | None)
            && (is_place || cursor.is_first() && has_content && !may_be_item)
    }

    pub(super) fn take_scene(&mut self, name: Option<String>, phrase: &Phrase, holds: bool) {
        let arrives = self.is_arriving();
        let is_adjunct = holds && !arrives;
        // A word that only says roughly where something is names no page.
        let is_called = !is_adjunct || phrase.name.is_some() || has("page screen", &phrase.head());
        let name = name.filter(|_| is_called);
        if name.is_none() && !has("page screen app", &phrase.label()) {
            self.ignored.push(phrase.tokens.clone());
        }
        let focus = std::mem::take(&mut self.focus);
        self.place = self.place.take().filter(|_| is_adjunct);
        // "Ada's dashboard" has her name on it.
        if let Some(owner) = phrase.owner.as_ref().filter(|_| !self.pending.is_denied) {
            self.open(TopicSubject::Text(ShownValue::of(owner)));
        }
        if arrives && (name.is_some() || phrase.owner.is_none()) {
            self.open(TopicSubject::Scene(name));
            self.pending.verb = Some(Cue::Has);
        } else {
            self.mention(TopicSubject::Scene(name));
        }
        if is_adjunct {
            self.focus = focus;
        }
    }

    pub(super) fn take_place(&mut self, place: Thing, holds: bool) -> Option<()> {
        let PendingWords { link, verb, is_denied, .. } = self.pending;
        let holds = (holds || matches!(link, Some(Link::Of | Link::At))) && !self.is_arriving();
        match self.subject() {
            // "Under the form" is below it.
            Some(TopicSubject::Item(_) | TopicSubject::Text(_))
                if holds && kind_of(&place) == Some(Kind::Form) && verb == Some(Cue::Has) =>
            {
                return None;
            }
            None | Some(TopicSubject::Scene(_) | TopicSubject::Path(_)) => self.enter(place, holds),
            _ if !holds => self.enter(place, holds),
            _ if link == Some(Link::From) && matches!(verb, Some(Cue::Moves(_))) => {
                let remarks = vec![Comment::Gone.into()];
                self.all.push(Topic { place: Some(place), remarks, ..self.topic()?.clone() });
            }
            _ => {
                let own = self.focus.last()?;
                let is_unplaced =
                    |it: &&usize| self.list.contains(own) && self.all[**it].place.is_none();
                let listed =
                    self.list.iter().filter(is_unplaced).filter(|it| !self.focus.contains(it));
                for at in listed.chain(&self.focus).copied().collect::<Vec<_>>() {
                    self.put(at, &place, is_denied)?;
                }
                self.pending.is_denied = false;
            }
        }
        Some(())
    }

    /// Makes a place the topic, and the place of what comes next.
    fn enter(&mut self, place: Thing, holds: bool) {
        let is_object = self.pending.verb.is_some() && self.pending.link.is_none();
        let is_listed =
            self.list.iter().any(|it| matches!(self.all[*it].subject, TopicSubject::Place(_)));
        if !is_object || is_listed || self.is_arriving() {
            self.place = None;
        }
        let subject = TopicSubject::Place(place.clone());
        let is_setting = holds && !is_object && !self.pending.is_denied;
        let at = if is_setting { self.mention(subject) } else { self.open(subject) };
        self.list.push(at);
        self.place = Some(place);
    }

    /// Says that a topic is in a place, or is not.
    fn put(&mut self, at: usize, place: &Thing, is_denied: bool) -> Option<()> {
        let topic = &mut self.all[at];
        topic.place = Some(match topic.place.clone() {
            Some(outer) if self.place.as_ref() == Some(&outer) => inside(place.clone(), &outer),
            // "Under A and also under B" are two claims.
            Some(_) if topic.clause < self.clause => {
                let (place, clause) = (Some(place.clone()), self.clause);
                let again =
                    Topic { place, clause, is_denied, remarks: Vec::new(), ..topic.clone() };
                self.all.push(again);
                return Some(());
            }
            Some(inner) => inside(inner, place),
            None => place.clone(),
        });
        topic.is_denied |= is_denied;
        match topic.subject {
            // It is unclear whether the denial reaches to what the item has.
            TopicSubject::Item(_) if is_denied && !topic.remarks.is_empty() => return None,
            TopicSubject::Item(_) => topic.is_setting = false,
            TopicSubject::Place(_) => self.place = self.place.take().map(|it| inside(it, place)),
            _ => {}
        }
        Some(())
    }

    pub(super) fn take_control(
        &mut self,
        mut control: Thing,
        phrase: &Phrase,
        cursor: &Cursor<'_>,
    ) -> Option<()> {
        // `"Ada" is still in the Name field`.
        let content = match self.subject() {
            Some(TopicSubject::Text(value)) => Some(value.clone()),
            Some(TopicSubject::Item(item)) => name_of(item).map(ShownValue::text),
            _ => None,
        };
        if let Some(value) = content.filter(|_| self.pending.link == Some(Link::In)) {
            self.topic_mut()?.subject = TopicSubject::Control(control);
            self.one = self.one.filter(|it| !self.focus.contains(it));
            return self.comment(Comment::Shows(value));
        }
        // "The text is left in the field" does not say which text.
        (self.pending.link != Some(Link::In) || !cursor.is_last()).then_some(())?;
        let is_object =
            !cursor.is_first() || self.pending.verb.is_some() || phrase.opens_with(Cue::Its);
        let owner = match (self.subject(), &phrase.owner) {
            (_, Some(owner)) => Some(item(&owner.text)),
            (Some(TopicSubject::Item(it)), _) if is_object => Some(it.clone()),
            (Some(TopicSubject::Items(it)), _) if self.pending.is_each => {
                Some(Thing { pick: Pick::Every, ..it.clone() })
            }
            _ => None,
        };
        control.within = control.within.or(owner.map(Box::new));
        self.open(TopicSubject::Control(control));
        self.join_list(cursor);
        Some(())
    }
}

/// Whether a phrase opens its clause as what has the things that follow.
fn lists(phrase: &Phrase, cursor: &Cursor<'_>) -> bool {
    let is_read = matches!(cursor.cue(2), Some(Cue::Reads | Cue::Is));
    let has = matches!(cursor.cue(1), Some(Cue::Has | Cue::Still)) && !is_read;
    let is_told = matches!(cursor.cue(1), Some(Cue::Not | Cue::Lacks | Cue::Empty | Cue::Opens));
    let heads = cursor.is_alone() && cursor.is_ended_by(":");
    let only_appears = has && cursor.units.len() == 2 && phrase.is_quoted();
    let has_number = cursor.value_after().is_some_and(|it| !it.has_head());
    cursor.is_first() && (has || is_told || heads) && !only_appears && !has_number
}
