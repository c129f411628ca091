//! The book of requests. Each is reserved at its worst cost before it is sent, and settled from
//! its reply. One that is never settled goes on counting at its worst.

use rusqlite::{Row, Transaction, params};

use super::settings::Prices;
use crate::report::{SCHEMA_VERSION, Spent, UsageLine, UsageReport};
use crate::store::{Database, Schema, Store};
use crate::{Budget, Error, Result};

const BOOK: Schema = Schema { file: "usage.db", migrations: &[include_str!("sql/1-calls.sql")] };

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tokens {
    pub(super) input: u32,
    pub(super) output: u32,
}

/// A name under which requests are booked, with a budget of its own.
#[derive(Debug, Clone)]
pub(super) struct BudgetScope {
    pub(crate) name: String,
    pub(crate) budget: Budget,
}

/// A request that is about to be sent.
pub(super) struct Booking {
    pub(super) purpose: &'static str,
    pub(super) model: String,
    pub(super) prices: Option<Prices>,
    pub(super) worst: Tokens,
}

/// A booked request. Dropping it leaves its cost unknown.
pub(super) struct Reservation {
    book: Database,
    id: i64,
    prices: Option<Prices>,
}

/// What has been spent with a store, in one scope or in all.
pub(super) fn usage(store: &Store, scope: Option<&str>, budget: Budget) -> Result<UsageReport> {
    let lines = match store.existing_database(BOOK)? {
        Some(mut book) => book.read(|book| lines(book, scope))?,
        None => Vec::new(),
    };
    Ok(UsageReport { schema_version: SCHEMA_VERSION, total: total(&lines), budget, lines })
}

impl Booking {
    /// Books it, if its worst cost fits in the model's budget and in the scope's.
    pub(super) async fn reserve(
        self,
        store: &Store,
        overall: Budget,
        scope: Option<BudgetScope>,
    ) -> Result<Reservation> {
        let store = store.clone();
        blocking(move || {
            let mut book = store.database(BOOK)?;
            let id = book.write(|book| self.enter(book, overall, scope.as_ref()))??;
            Ok(Reservation { book, id, prices: self.prices })
        })
        .await
    }

    fn cost(&self) -> Option<f64> {
        self.prices.map(|prices| prices.of(self.worst.input, self.worst.output))
    }

    /// The inner error is a budget's refusal.
    fn enter(
        &self,
        book: &Transaction<'_>,
        overall: Budget,
        scope: Option<&BudgetScope>,
    ) -> rusqlite::Result<Result<i64>> {
        let own = scope.map(|scope| (Some(scope.name.as_str()), scope.budget));
        for (name, budget) in own.into_iter().chain([(None, overall)]) {
            if budget != Budget::default()
                && let Err(refusal) = self.fits(budget, &total(&lines(book, name)?))
            {
                return Ok(Err(refusal));
            }
        }
        let (scope, Tokens { input, output }) = (scope.map(|scope| &scope.name), self.worst);
        let row = params![scope, self.purpose, self.model, input, output, self.cost()];
        book.execute(include_str!("sql/reserve.sql"), row)?;
        Ok(Ok(book.last_insert_rowid()))
    }

    fn fits(&self, budget: Budget, spent: &Spent) -> Result<()> {
        budget.check(self.prices)?;
        let tokens = u64::from(self.worst.input) + u64::from(self.worst.output);
        let cost = self.cost().unwrap_or_default();
        let refusal = |needed: String, left: String| {
            let message =
                format!("the model's budget has {left} left, and a request may need {needed}");
            let hint = "See `loop usage`, and raise LOOP_BUDGET_TOKENS or LOOP_BUDGET_COST.";
            Err(Error::environment("budget_spent", message, hint))
        };
        let tokens_left = budget.tokens.map(|limit| limit.saturating_sub(spent.counted_tokens()));
        let cost_left = budget.cost.map(|limit| (limit - spent.counted_cost()).max(0.0));
        match (tokens_left, cost_left) {
            (Some(left), _) if left < tokens => {
                refusal(tokens.to_string(), format!("{left} tokens"))
            }
            (_, Some(left)) if left < cost => refusal(format!("{cost:.4}"), format!("{left:.4}")),
            _ => Ok(()),
        }
    }
}

impl Reservation {
    pub(super) async fn settle(mut self, Tokens { input, output }: Tokens) -> Result<()> {
        let cost = self.prices.map(|prices| prices.of(input, output));
        let row = (self.id, input, output, cost);
        let settle =
            move |book: &Transaction<'_>| book.execute(include_str!("sql/settle.sql"), row);
        blocking(move || self.book.write(settle).map(drop)).await
    }
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    match tokio::task::spawn_blocking(work).await {
        Ok(result) => result,
        Err(ended) if ended.is_panic() => std::panic::resume_unwind(ended.into_panic()),
        Err(_) => Err(Error::interrupted()),
    }
}

fn lines(book: &Transaction<'_>, scope: Option<&str>) -> rusqlite::Result<Vec<UsageLine>> {
    book.prepare(include_str!("sql/usage.sql"))?.query_map([scope], line)?.collect()
}

fn line(row: &Row<'_>) -> rusqlite::Result<UsageLine> {
    let count = |name| row.get::<_, i64>(name).map(i64::unsigned_abs);
    let spent = Spent {
        calls: count("calls")?,
        input_tokens: count("input_tokens")?,
        output_tokens: count("output_tokens")?,
        cost: row.get("cost")?,
        unknown_calls: count("unknown_calls")?,
        reserved_tokens: count("reserved_tokens")?,
        reserved_cost: row.get("reserved_cost")?,
    };
    Ok(UsageLine { model: row.get("model")?, purpose: row.get("purpose")?, spent })
}

fn total(lines: &[UsageLine]) -> Spent {
    let count = |field: fn(&Spent) -> u64| lines.iter().map(|line| field(&line.spent)).sum();
    let money = |field: fn(&Spent) -> Option<f64>| {
        lines.iter().filter_map(|line| field(&line.spent)).reduce(|sum, more| sum + more)
    };
    Spent {
        calls: count(|it| it.calls),
        input_tokens: count(|it| it.input_tokens),
        output_tokens: count(|it| it.output_tokens),
        cost: money(|it| it.cost),
        unknown_calls: count(|it| it.unknown_calls),
        reserved_tokens: count(|it| it.reserved_tokens),
        reserved_cost: money(|it| it.reserved_cost),
    }
}
