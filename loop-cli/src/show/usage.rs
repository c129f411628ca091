use loop_core::report::{Spent, UsageReport};

use super::count;
use crate::answer::Show;
use crate::page::{DOUBT, PLAIN, Page, STRONG};

impl Show for UsageReport {
    fn show(&self, page: &mut Page) {
        let total = &self.total;
        if self.lines.is_empty() {
            page.line(PLAIN, "No model has been called with this store.");
        } else {
            let lines = self.lines.iter().map(|it| row(&it.model, &it.purpose, &it.spent));
            let rows: Vec<_> = lines.chain([row("total", "", total)]).collect();
            page.table(["MODEL", "PURPOSE", "CALLS", "TOKENS IN", "TOKENS OUT", "COST"], &rows);
        }
        page.gap();
        if total.unknown_calls > 0 {
            let (calls, tokens) = (count(total.unknown_calls, "call"), total.reserved_tokens);
            let cost = total.reserved_cost.map(|it| format!(" ({it:.4})")).unwrap_or_default();
            page.line(
                DOUBT,
                format_args!("{calls} of unknown cost: {tokens} tokens{cost} reserved."),
            );
        }
        if let Some(limit) = self.budget.max_tokens() {
            page.line(PLAIN, format_args!("Budget: {} of {limit} tokens.", total.counted_tokens()));
        }
        if let Some(limit) = self.budget.max_cost() {
            page.line(PLAIN, format_args!("Budget: {:.4} of {limit}.", total.counted_cost()));
        }
    }
}

fn row(model: &str, purpose: &str, spent: &Spent) -> [(anstyle::Style, String); 6] {
    [
        (STRONG, model.to_owned()),
        (PLAIN, purpose.to_owned()),
        (PLAIN, spent.calls.to_string()),
        (PLAIN, spent.input_tokens.to_string()),
        (PLAIN, spent.output_tokens.to_string()),
        (PLAIN, spent.cost.map_or_else(|| "-".to_owned(), |cost| format!("{cost:.4}"))),
    ]
}
