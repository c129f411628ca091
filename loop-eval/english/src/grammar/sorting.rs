//! The order of a collection by one of its fields.

use super::predicate::is;
use super::{Parser, Reads, Table, map};
use crate::meaning::{Aspect, Said};
use loop_formula::{Order, Predicate as P};

const SORTED: &str = "sorted/ordered/listed/arranged/ranked/shown/displayed/reordered/re-sorted alphabetically?|\
    appear~/go~/run~/come~/sort~";

const ORDERS: Table<Order> = &[
    (
        Order::Ascending,
        "in? ascending/asc/increasing order?|from? the? low/lowest/smallest/least/fewest to the? high/highest/largest/most|\
        the? lowest/smallest/fewest first|from? a to z|a-z|low-to-high|alphabetically|in? alphabetical order",
    ),
    (
        Order::Descending,
        "in? descending/desc/decreasing order?|from? the? high/highest/largest/most to the? low/lowest/smallest/least/fewest|\
        the? highest/largest/most first|from? z to a|z-a|high-to-low|in? reverse alphabetical order",
    ),
];

/// Orders whose words also say which field they are of.
const KEYED_ORDERS: Table<(&str, Order)> = &[
    (
        ("price", Order::Ascending),
        "from? the? cheapest to the? most expensive|from? least to most expensive|the? cheapest first|from? cheapest to priciest/dearest",
    ),
    (
        ("price", Order::Descending),
        "from? the? most expensive to the? cheapest|from? most to least expensive|the? most expensive first|from? most expensive to least expensive",
    ),
    (
        ("date", Order::Ascending),
        "from? the? oldest/earliest/soonest date? to the? newest/latest|from? the? oldest/earliest date? to the? most recent|the? oldest/earliest/soonest first|chronologically|in chronological order",
    ),
    (
        ("date", Order::Descending),
        "from? the? newest/latest date? to the? oldest/earliest|from? the? most recent date? to the? oldest/earliest|the? newest/latest first|the? most recent first|in reverse chronological order",
    ),
    (
        ("rating", Order::Descending),
        "the? highest/best/top rated first|from? highest/best to lowest/worst rated",
    ),
];

impl Parser<'_> {
    /// "Oldest first", "from cheapest to dearest".
    pub(super) fn keyed_orders(&self, at: usize) -> Reads<Said> {
        map(self.rows(self.skip(at, ","), KEYED_ORDERS), |(key, it)| {
            Said::SortedBy(key.to_owned(), Some(it))
        })
    }

    /// "Sorted by price, highest first", "listed from newest to oldest".
    pub(super) fn sorted(&self, at: usize) -> Reads<Said> {
        let mut reads = Vec::new();
        let sorted = |key: &str, order| Said::SortedBy(key.to_owned(), order);
        for from in self.ends(at, SORTED).into_iter().chain(self.eat(at, "in").map(|_| at)) {
            reads.extend(self.keyed_orders(from));
            // "From the highest price to the lowest".
            for (order, key) in self.rows(
                from,
                &[
                    (Order::Descending, "from the? highest/largest/most"),
                    (Order::Ascending, "from the? lowest/smallest/fewest"),
                ],
            ) {
                let ends = self.common_nouns(key).into_iter().map(|(_, end)| end);
                let opposite = if order == Order::Ascending {
                    "to the? highest/largest/most"
                } else {
                    "to the? lowest/smallest/fewest"
                };
                reads.extend(ends.filter_map(|end| {
                    Some((sorted(&self.typed(key, end), Some(order)), self.eat(end, opposite)?))
                }));
            }
            let leading = self.row(from, ORDERS);
            let Some(by) =
                self.eat(leading.map_or(from, |(_, end)| end), "by/of/on the/their/its?")
            else {
                continue;
            };
            let words =
                self.common_nouns(by).into_iter().map(|(_, end)| (self.typed(by, end), end));
            let capitals = self.capitals(by).map(|end| (self.typed(by, end), end));
            for (key, next) in words.chain(capitals).chain(self.labels(by)).chain(
                self.eat(by, "due/start/end/last/first date/name")
                    .map(|end| (self.typed(by, end), end)),
            ) {
                let next = self.skip(next, "column|field");
                let comma = self.skip(next, ",|with the?");
                let orders =
                    [self.rows(comma, ORDERS), map(self.rows(comma, KEYED_ORDERS), |(_, it)| it)]
                        .concat();
                reads.extend(map(orders.into_iter().filter(|_| leading.is_none()), |it| {
                    sorted(&key, Some(it))
                }));
                // "Listed by Ada" names no order.
                if leading.is_some()
                    || self.eat(at, "sort~|ordered|arranged|ranked|reordered|re-sorted").is_some()
                {
                    let alphabetical =
                        self.follows(from, "alphabetically").then_some(Order::Ascending);
                    reads.push((sorted(&key, leading.map(|(it, _)| it).or(alphabetical)), next));
                }
            }
        }
        let either =
            [Order::Ascending, Order::Descending].map(|it| is(P::Sorted(it), Aspect::State));
        reads.extend(self.eat(at, "sorted").map(|end| (Said::Either(either.to_vec()), end)));
        reads
    }
}
