//! Topics that are named one after another, and share a verb or stand in an order.

use loop_formula::Ordinal;

use super::Topics;
use super::cursor::Cursor;
use crate::ticket::cues::Break;
use crate::ticket::topic::{Comment, Topic, TopicSubject};

impl Topics {
    /// In "A and B are gone", the bare names before the subject are subjects too.
    pub(super) fn share_verb(&mut self) {
        let Some(own) = self.focus.last().copied() else { return };
        let subject = &self.all[own].subject;
        let is_text =
            |it: &TopicSubject| matches!(it, TopicSubject::Text(_) | TopicSubject::Item(_));
        let is_bare = |it: &Topic| it.remarks.is_empty() && !it.is_setting && it.is_verbless;
        let is_joined = |pair: &&[Topic]| {
            let (first, second) = (&pair[0], &pair[1]);
            let is_kin =
                first.subject.is_like(subject) || is_text(&first.subject) && is_text(subject);
            is_kin && is_bare(first) && first.clause + 1 == second.clause
        };
        let before = self.all[..=own].windows(2).rev().take_while(is_joined).count();
        self.focus = (own - before..=own).collect();
    }

    /// Puts the topic in hand on the list that is being read, or begins one with it.
    pub(super) fn join_list(&mut self, cursor: &Cursor<'_>) {
        let Some(own) = self.focus.last().copied() else { return };
        let is_kin = |it: &usize| self.all[*it].subject.is_like(&self.all[own].subject);
        match self.list.last().copied().filter(|it| cursor.is_first() && is_kin(it)) {
            None => self.list.clear(),
            Some(_) if cursor.has_verb_after() => {}
            Some(last) => {
                let has_left = self.all[last].has(|it| matches!(it, Comment::Gone));
                if has_left && cursor.is_alone() && self.last.verb.is_none() {
                    self.all[own].add(Comment::Gone);
                }
                if cursor.after == Break::Then || self.is_ordered {
                    self.follow(last, own);
                }
            }
        }
        self.all[own].is_listed = !self.list.is_empty()
            && (!cursor.has_verb_after() || cursor.is_plural())
            && (cursor.after != Break::Full || cursor.is_alone());
        self.list.push(own);
    }

    /// Says that one topic comes after another.
    pub(super) fn follow(&mut self, first: usize, second: usize) {
        let rank = self.all[first].remarks.iter().find_map(|it| match it.comment {
            Comment::Ranks(Ordinal::Nth(n)) if !it.is_denied => Some(n),
            _ => None,
        });
        let is_next = second == first + 1 && self.all[second].clause > self.all[first].clause;
        match (rank.filter(|_| is_next), self.all[second].subject.title().map(str::to_owned)) {
            (Some(n), _) => self.all[second].add(Comment::Ranks(Ordinal::Nth(n.saturating_add(1)))),
            (_, Some(later)) => self.all[first].add(Comment::Before(later)),
            // An order that cannot be kept must not be dropped.
            _ => self.all[second].add(Comment::Sorted(None, None)),
        }
    }
}
