//! What a number is compared with: another number, a thing's, or one that is worked out.

use loop_formula::{Description, Operand, Operator, Pick, Thing, number};

use super::{Parser, Reads, Table, map};
use crate::meaning::field;

const FACTORS: Table<Operator> =
    &[(Operator::Times, "times|x|*|multiplied by"), (Operator::DividedBy, "divided by")];
const TERMS: Table<Operator> = &[(Operator::Plus, "plus"), (Operator::Minus, "minus|less")];

/// The most operators in a row.
const MAX_OPERATORS: usize = 5;

/// Two operands as one. A sum of things keeps the form that it has by itself.
fn join(left: Operand, operator: Operator, right: Operand) -> Operand {
    match (left, operator, right) {
        (Operand::Value(first), Operator::Plus, Operand::Value(last)) => {
            Operand::Sum(vec![first, last])
        }
        (Operand::Sum(all), Operator::Plus, Operand::Value(last)) => {
            Operand::Sum([all, vec![last]].concat())
        }
        (left, _, right) => Operand::Arithmetic(Box::new(left), operator, Box::new(right)),
    }
}

impl Parser<'_> {
    pub(super) fn operands(&self, at: usize) -> Reads<Operand> {
        self.memos.operands.at(at, || {
            let products = |at| self.chain(at, FACTORS, &|at| self.simple_operands(at));
            self.nested(|| self.chain(at, TERMS, &products))
        })
    }

    /// Parts with operators between them, worked out from the left.
    fn chain(
        &self,
        at: usize,
        operators: Table<Operator>,
        part: &dyn Fn(usize) -> Reads<Operand>,
    ) -> Reads<Operand> {
        let (mut reads, mut from) = (part(at), 0);
        for _ in 0..MAX_OPERATORS {
            let longer = reads[from..].iter().flat_map(|(left, at)| {
                // "640x360" is a size.
                let next = self.row(*at, operators).into_iter().filter(|_| !self.is_glued(*at));
                next.flat_map(move |(how, at)| {
                    map(part(at), move |right| join(left.clone(), how, right))
                })
            });
            let longer: Reads<Operand> = longer.take(super::MAX_READINGS).collect();
            from = reads.len();
            reads.extend(longer);
        }
        reads
    }

    fn simple_operands(&self, at: usize) -> Reads<Operand> {
        let mut reads =
            self.amount_of(self.skip(at, "a/the/its maximum/minimum/max/min/limit/cap of?"));
        let share = self
            .quantity(at)
            .filter(|(it, _)| it.unit == Some('%'))
            .and_then(|(it, end)| Some((it, self.eat(end, "of")?)));
        let named = self
            .row(at, &[(2.0, "twice|double"), (0.5, "half of?")])
            .map(|(value, end)| (number::Quantity { value, unit: None }, end));
        if let Some((share, next)) = share.or(named) {
            let whole = self.nested(|| self.simple_operands(next));
            reads.extend(map(whole, |whole| {
                join(Operand::Number(share.clone()), Operator::Times, whole)
            }));
        }
        if !reads.is_empty() {
            return reads;
        }
        let quoted = self.quoted(at).and_then(|(text, end)| Some((number::parse(&text)?, end)));
        reads.extend(map(quoted, Operand::Number));
        reads.extend(self.sums(at));
        let things = self.nouns(at).into_iter().filter(|(noun, _)| noun.ignored.is_empty());
        let is_one = |(it, _): &(Operand, usize)| match it {
            Operand::Value(Thing {
                what: Description::Named(named), pick: Pick::Every, ..
            }) => named.kind.is_none(),
            Operand::Value(thing) => thing.pick != Pick::Any,
            _ => true,
        };
        reads.extend(things.filter_map(|(noun, end)| Some((noun.operand()?, end))).filter(is_one));
        reads
    }

    /// "The sum of the prices", "the sum of their amounts", "the product of A and B".
    pub(super) fn sums(&self, at: usize) -> Reads<Operand> {
        let mut reads = Vec::new();
        let table = &[
            (Operator::Plus, "the? sum/total of"),
            (Operator::Times, "the product of"),
            (Operator::Minus, "the difference between"),
        ];
        let Some((operator, from)) = self.row(at, table) else { return reads };
        if let (Some(next), Some(all)) =
            (self.eat(from, "their"), self.referents().many.and_then(|it| it.as_item()))
        {
            let total = |(name, _): (String, bool)| {
                Operand::Total(all.clone(), Box::new(Operand::Value(field(&name))))
            };
            reads.extend(
                map(self.common_nouns(next), total)
                    .into_iter()
                    .filter(|_| operator == Operator::Plus),
            );
            return reads;
        }
        for (first, end) in self.things(from) {
            let mut so_far = match operator {
                Operator::Plus => Operand::Sum(vec![first]),
                _ => Operand::Value(first),
            };
            reads.extend((operator == Operator::Plus).then(|| (so_far.clone(), end)));
            let mut end = end;
            while let Some((term, next)) =
                self.eat(end, ",? and|,").and_then(|at| self.things(at).pop())
            {
                (so_far, end) = (join(so_far, operator, Operand::Value(term)), next);
                reads.push((so_far.clone(), end));
            }
        }
        reads.extend(self.total_over(from).into_iter().filter(|_| operator == Operator::Plus));
        reads
    }

    /// The rest of "the sum of price times quantity over all rows".
    fn total_over(&self, at: usize) -> Reads<Operand> {
        let fields = |at| {
            map(self.common_nouns(self.skip(at, "the|each")), |(name, _)| {
                Operand::Value(field(&name))
            })
        };
        let mut reads = Vec::new();
        for (each, end) in self.chain(at, FACTORS, &fields) {
            let items =
                self.eat(end, "over|across|for|of|in").map_or(Vec::new(), |at| self.things(at));
            let items = items.into_iter().filter(|(it, _): &(Thing, usize)| it.pick == Pick::Every);
            reads.extend(map(items, |all| Operand::Total(all, Box::new(each.clone()))));
        }
        reads.retain(
            |(it, _)| !matches!(it, Operand::Total(_, each) if matches!(**each, Operand::Value(_))),
        );
        reads
    }
}
