//! Tries each sort, filter and search against what the list then shows.

use loop_eval::explore::{
    Control, ControlKind, Purpose, Symptom, is_everything, is_order, kind, route,
};

use super::case::{Case, quoted};
use super::task::{StatePath, TaskResult};
use super::walk::{Halt, StepResult, Walk, click, enter, pick, press_enter};

/// How many of a dropdown's orders are tried, and how many of its other choices.
const ORDERS: usize = 6;
const CHOICES: usize = 2;
/// What is wrong with a page's search is one finding.
const SEARCH: &str = "search";

impl Walk<'_> {
    /// Suspects the last step of the first symptom that it shows. Tells whether there is one.
    fn suspect_list(
        &self,
        subject: &str,
        summary: String,
        symptoms: Vec<Symptom>,
        tail: usize,
        task_result: &mut TaskResult,
    ) -> bool {
        task_result.checks.extend(symptoms.first().map(|_| kind::LIST.0));
        let Some(symptom) = symptoms.into_iter().find(|it| it.shown_by(&self.effects).is_some())
        else {
            return false;
        };
        let subject = format!("{} {subject}", route(&self.page().address));
        task_result.suspect(
            Case::new(kind::LIST, &subject, summary, self.steps.clone(), symptom).keeping(tail),
        );
        true
    }

    /// Judges the list after a choice among `others`, if that may be an order or a filter.
    pub(super) fn weigh_choice(
        &self,
        control: &Control,
        choice: &str,
        others: &[String],
        task_result: &mut TaskResult,
    ) {
        let (before, page) = (self.before(), self.page());
        let asks = control.href.as_ref().is_none_or(|it| it.contains(['?', '#']));
        let is_listed =
            |title: &String| before.lists.iter().take(1).flatten().any(|it| it.title == *title);
        if control.item.as_ref().is_some_and(is_listed) && control.href.is_none()
            || page.popup.is_some()
            || page.lists.is_empty() && before.lists.is_empty()
        {
            return;
        }
        let is_header = page.has_column(choice);
        let is_sorter =
            control.name.to_lowercase().contains("sort") || is_order(choice) || is_header;
        let is_filter = control.purpose() == Purpose::Arrange
            || others.iter().any(|it| is_everything(it))
            || control.href.as_ref().is_some_and(|it| it.contains('?'))
            || control.sort != ControlKind::Tab
                && control.href.is_none()
                && others.len() > 2
                && (before.titles() != page.titles() || control.sort == ControlKind::Toggle);
        // A button beside the filters may be for something else.
        let is_filter = is_filter
            && (matches!(control.sort, ControlKind::Dropdown | ControlKind::Link)
                || before.is_tag(choice)
                || page.is_tag(choice));
        let choice = choice.to_owned();
        let mut symptoms = Vec::new();
        if is_sorter && asks {
            symptoms.push(Symptom::Unsorted { choice: choice.clone() });
        } else if is_filter && asks && !(control.sort == ControlKind::Toggle && control.is_on) {
            symptoms.push(Symptom::Unfiltered { choice: choice.clone(), others: others.to_vec() });
        }
        if control.sort == ControlKind::Dropdown && (is_sorter || is_filter) {
            symptoms.push(Symptom::Unmoved { choice: choice.clone() });
        }
        // The orders of one dropdown are separate pieces of code, and its filters are one.
        let subject =
            if is_sorter { choice.clone() } else { others.join(" ").replace(char::is_numeric, "") };
        let (is_judged, summary) =
            (!symptoms.is_empty(), format!("the list does not follow {}", quoted(&choice)));
        if self.suspect_list(&subject, summary, symptoms, 1, task_result)
            || !is_judged
            || is_sorter
            || before.address != page.address && control.href.is_some()
        {
            return;
        }
        let kept = page.titles().into_iter().take(1).flatten().find(|it| before.count(it) > 0);
        let gone = before.titles().into_iter().take(1).flatten().find(|it| page.count(it) == 0);
        if let Some((kept, gone)) = kept.zip(gone) {
            let criteria = format!(
                "{} is visible at the end; {} is not visible at the end",
                quoted(kept),
                quoted(gone)
            );
            task_result.flow(
                format!("The filter {} narrows the list", quoted(&choice)),
                self.steps.clone(),
                criteria,
            );
        }
    }

    /// Tries the choices of a dropdown that belongs to no form.
    pub(super) async fn choose_each(
        &mut self,
        path: &StatePath,
        phrase: &str,
        seed: u64,
        task_result: &mut TaskResult,
    ) -> StepResult {
        let dropdown = self
            .aim(&click(phrase))
            .cloned()
            .ok_or_else(|| Halt("it is not there again".to_owned()))?;
        let options = self.options(&dropdown).await?;
        let is_sorter = options.iter().any(|it| is_order(it));
        let mut choices: Vec<&String> =
            options.iter().filter(|it| **it != dropdown.value && !is_everything(it)).collect();
        let turn = (seed % choices.len().max(1) as u64) as usize;
        choices.rotate_left(turn);
        choices.truncate(if is_sorter {
            ORDERS
        } else if dropdown.item.is_some() {
            1
        } else {
            CHOICES
        });
        task_result.controls += 1;
        for choice in choices {
            // A dropdown with no label is called by what it shows.
            let Ok(now) = self.phrase(dropdown.node, loop_eval::Use::Click) else { break };
            let (before, line) = (self.page().clone(), pick(choice, phrase));
            self.take(&pick(choice, &now)).await?;
            let next = path.then([line]);
            self.steps.clone_from(&next.steps);
            self.trails.pop();
            self.trails.push(next.steps.clone());
            self.weigh_choice(&dropdown, choice, &options, task_result);
            self.survey(&next, Some(&before), seed, task_result);
        }
        Ok(())
    }

    /// Suspects a search by which none of an item's words finds it. Tells whether the list answers as one types.
    async fn search_for(
        &mut self,
        title: &str,
        words: &[String],
        phrase: &str,
        task_result: &mut TaskResult,
    ) -> StepResult<bool> {
        let (start, way, mut suspicion) =
            (self.page().clone(), self.steps.clone(), TaskResult::default());
        for word in words {
            self.steps.clone_from(&way);
            self.take(&enter(word, phrase)).await?;
            let summary = format!("a search for {} loses what has it", quoted(word));
            self.suspect_list(
                SEARCH,
                summary,
                vec![Symptom::Unfound { title: title.to_owned() }],
                1,
                &mut suspicion,
            );
            if self.page().count(title) == 0 && self.page().place() == start.place() {
                continue;
            }
            task_result.checks.push(kind::LIST.0);
            let Some(gone) = start.lists[0].iter().find(|it| self.page().count(&it.title) == 0)
            else {
                return Ok(false);
            };
            let criteria = format!(
                "{} is visible at the end; {} is not visible at the end",
                quoted(title),
                quoted(&gone.title)
            );
            task_result.flow(
                format!("A search for {} narrows the list", quoted(word)),
                self.steps.clone(),
                criteria,
            );
            return Ok(true);
        }
        task_result.suspects.append(&mut suspicion.suspects);
        Ok(true)
    }

    /// Searches for a word of one item, and for what none has.
    pub(super) async fn search(
        &mut self,
        path: &StatePath,
        phrase: &str,
        task_result: &mut TaskResult,
    ) -> StepResult {
        let field = self
            .aim(&enter("", phrase))
            .cloned()
            .ok_or_else(|| Halt("it is not there again".to_owned()))?;
        let start = self.page().clone();
        task_result.controls += 1;
        if let Some((title, words)) = start.telling_words().filter(|_| field.searches_titles())
            && self.search_for(title, &words, phrase, task_result).await?
        {
            self.steps.clone_from(&path.steps);
            return self.take(&enter(Symptom::NONSENSE, phrase)).await;
        }
        self.steps.clone_from(&path.steps);
        self.take(&enter(Symptom::NONSENSE, phrase)).await?;
        if Symptom::Unsearched.shown_by(&self.effects).is_none() && !start.lists.is_empty() {
            return Ok(());
        }
        let is_beside = |it: &&Control| {
            it.sort == ControlKind::Button
                && it.searches()
                && (it.place.centre().1 - field.place.centre().1).abs() < 80.0
        };
        let send = match self.page().controls.iter().find(is_beside) {
            Some(button) => self.click_on(button.node)?,
            None => press_enter(phrase),
        };
        self.take(&send).await?;
        let summary = format!("a search for {} changes nothing", quoted(Symptom::NONSENSE));
        self.suspect_list(SEARCH, summary, vec![Symptom::Unsearched], 2, task_result);
        Ok(())
    }
}
