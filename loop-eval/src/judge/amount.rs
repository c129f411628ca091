//! The numbers that operands stand for.

use loop_formula::number::{self, Quantity};
use loop_formula::{Comparison, Operand, Operator, Pick, Predicate, Thing};

use super::count;
use super::doubt::unseen;
use super::presence::{NAME_IT, absent};
use super::reading::ConditionReading;
use super::scope::Scope;
use super::value::{numbers, numbers_at};
use crate::page::{SearchPurpose, Spot};
use crate::text::excerpt;

/// A number, or the reading that says why there is none.
type MeasuredAmount = Result<Quantity, Box<ConditionReading>>;

/// Sums of prices differ from the page's own by what binary fractions lose.
pub(super) fn round(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}

/// Whether a number compares so with an operand's. A page rounds a product or a share to cents.
pub(super) fn compares(seen: f64, how: Comparison, wanted: f64, operands: [&Operand; 2]) -> bool {
    let is_worked_out = |it: &&Operand| matches!(it, Operand::Arithmetic(..) | Operand::Total(..));
    let is_rounded = operands.iter().any(is_worked_out) && (seen - wanted).abs() < 0.005_001;
    how.holds(round(if is_rounded { wanted } else { seen }), round(wanted))
}

pub(super) fn amount(scope: &Scope<'_>, operand: &Operand) -> MeasuredAmount {
    let plain = |value| Quantity { value, unit: None };
    match operand {
        Operand::Number(quantity) => Ok(quantity.clone()),
        Operand::Measure(value, _) => Ok(plain(*value)),
        Operand::Value(thing) => match &values(scope, thing)?[..] {
            [only] => Ok(only.clone()),
            _ => Err(unknown(format!("{thing} could be several things"))),
        },
        Operand::CountOf(thing) => Ok(plain(count::of(scope, thing, &scope.containers(thing))?.0)),
        Operand::Sum(things) => {
            let terms = things.iter().map(|it| values(scope, it)).collect::<Result<Vec<_>, _>>()?;
            Ok(plain(terms.concat().iter().map(|term| term.value).sum()))
        }
        Operand::Arithmetic(left, operator, right) => {
            let (left, right) = (amount(scope, left)?, amount(scope, right)?);
            let share = |it: &Quantity| it.value / if it.unit == Some('%') { 100.0 } else { 1.0 };
            // "The price minus 10%" takes a tenth of the price off.
            let is_share = right.unit == Some('%') && left.unit != Some('%');
            let term = if is_share { left.value * share(&right) } else { right.value };
            let value = match operator {
                Operator::Plus => left.value + term,
                Operator::Minus => left.value - term,
                Operator::Times => share(&left) * share(&right),
                Operator::DividedBy => left.value / right.value,
            };
            if value.is_finite() {
                Ok(plain(value))
            } else {
                Err(unknown(format!("{operand} divides by 0")))
            }
        }
        Operand::Total(thing, each) => {
            let all = scope.each(thing)?;
            all_drawn(scope, thing)?;
            let terms = all.iter().map(|item| Ok(amount(&scope.bind(item), each)?.value));
            Ok(plain(terms.sum::<Result<f64, Box<ConditionReading>>>()?))
        }
        Operand::Before(..) | Operand::LastSeen(_) => scope.history.amount(operand),
    }
}

fn all_drawn(scope: &Scope<'_>, thing: &Thing) -> Result<(), Box<ConditionReading>> {
    unseen::list_of(scope, thing).map_or(Ok(()), |list| Err(Box::new(unseen::undrawn(scope, list))))
}

fn unknown(why: String) -> Box<ConditionReading> {
    Box::new(ConditionReading::unknown(why, NAME_IT))
}

fn values(scope: &Scope<'_>, thing: &Thing) -> Result<Vec<Quantity>, Box<ConditionReading>> {
    let of_spot = |spot: &Spot| {
        if scope.has_cut_digits(&spot.value) {
            return Err(Box::new(unseen::cut_short(scope, spot)));
        }
        only(numbers_at(scope, spot)).ok_or_else(|| {
            unknown(format!("{thing} is not one number (\"{}\")", excerpt(scope.value(spot), 60)))
        })
    };
    let spots = scope.find(thing, SearchPurpose::Number);
    if thing.pick == Pick::Every {
        all_drawn(scope, thing)?;
    }
    let mut values = spots.iter().map(of_spot).collect::<Result<Vec<_>, _>>()?;
    if thing.pick == Pick::The {
        values.dedup_by(|a, b| number::same(a.value, b.value));
    }
    if values.is_empty() { Err(Box::new(absent(thing))) } else { Ok(values) }
}

/// A text's only number, or its only price.
pub(super) fn one_number(text: &str) -> Option<Quantity> {
    only(numbers(text, None))
}

fn only(mut all: Vec<Quantity>) -> Option<Quantity> {
    if all.len() > 1 {
        all.retain(|number| number.unit.is_some());
    }
    all.pop().filter(|_| all.is_empty())
}

/// What is said of a number that is worked out.
pub(super) fn read(
    scope: &Scope<'_>,
    subject: &Operand,
    predicate: &Predicate,
) -> ConditionReading {
    let judged = || {
        let seen = amount(scope, subject)?.value;
        let said = format!("{subject} was {}", round(seen));
        let (holds, said) = match predicate {
            Predicate::Compares(how, operand) => {
                let wanted = amount(scope, operand)?.value;
                let said = match operand {
                    Operand::Number(_) => said,
                    _ => format!("{said}, and {operand} was {}", round(wanted)),
                };
                (compares(seen, *how, wanted, [subject, operand]), said)
            }
            Predicate::Between(low, high) => {
                ((low.value..=high.value).contains(&round(seen)), said)
            }
            _ => return Err(unknown(format!("this cannot be told of {subject} in one frame"))),
        };
        Ok(ConditionReading::new(holds, "wrong_value", said).valued(round(seen).to_string()))
    };
    scope.qualify(judged().unwrap_or_else(|undecided: Box<ConditionReading>| *undecided), false)
}
