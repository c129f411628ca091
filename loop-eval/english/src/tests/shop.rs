//! Tickets, read with the glossary of a shop.

use loop_formula::{Clause, Kind};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::table;
use crate::ticket::{TicketPart, TicketReader, TicketReading};
use crate::token::{Token, TokenClass, sentences};
use crate::{Vocabulary, parse_with};

/// Sentences about the shop, laid out as the corpus is.
const SENTENCES: &str = include_str!("shop.txt");

const GLOSSARY: &[(Kind, &str)] = &[
    (Kind::Navigation, "Catalogue|Checkout|Orders|Sign in"),
    (Kind::Section, "Wishlist|Basket|Shipped|Packing|Pros & Cons|Edit product|Staff Picks"),
    (Kind::Dialog, "Edit product"),
    (Kind::Item, "Copper Kettle|Linen Apron|Walnut Tray|Salt and Pepper Mill|Missing teapot lid"),
    (Kind::Cell, "Kitchen|Textiles|Sold|In stock|paused|high|$24.00|$9.50|3 weeks|Odile Varga"),
    (Kind::Column, "Status|Price|Rating|Retail|Trade"),
    (Kind::Label, "Subtotal|Open Orders|Revenue|Costs|Points"),
    (Kind::Field, "Email|Coupon code|Notes|Full name"),
    (Kind::Checkbox, "Gift wrap"),
    (Kind::Button, "Add to Basket|Pay|Clear filters|Remove"),
    (Kind::Tab, "Reviews"),
    (Kind::Toast, "Product saved|Payment failed|Enter a valid email"),
    (Kind::Message, "No products found|Showing 3 products|2 / 5 packed|12 reviews"),
];

fn shop() -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    for (kind, texts) in GLOSSARY {
        for text in texts.split('|') {
            vocabulary.add(text);
            vocabulary.add_name(text, *kind);
        }
    }
    for step in ["fill Email odile@shop.test", "click Kitchen", "click Remove", "reload"] {
        vocabulary.add_step(Some(step));
    }
    vocabulary
}

fn readings(text: &str, shop: &Vocabulary) -> Vec<Option<String>> {
    parse_with(text, shop).unwrap().iter().map(Clause::reads_as).collect()
}

/// The sentences under a heading.
fn section(title: &str) -> Vec<&'static str> {
    let lines = SENTENCES.lines().skip_while(|it| it.strip_prefix("## ") != Some(title)).skip(1);
    let lines: Vec<_> = lines.take_while(|it| !it.is_empty()).collect();
    assert!(!lines.is_empty());
    lines
}

#[test]
fn tickets_are_read_as_reviewed() {
    insta::assert_snapshot!("shop", table(SENTENCES, &shop()));
}

#[test]
fn a_word_that_cannot_be_kept_refuses_its_clause() {
    let shop = shop();
    for text in section("Refused") {
        let reading = TicketReader::default().read(&sentences(text).concat(), &shop).unwrap();
        assert!(reading.said.iter().any(|it| it.formula.is_none()), "{text}");
    }
}

#[test]
fn near_misses_are_read_differently() {
    let shop = shop();
    for pair in section("Pairs that differ").chunks(2) {
        let (one, other) = (readings(pair[0], &shop), readings(pair[1], &shop));
        assert!(!one.contains(&None) && one != other, "{pair:?}");
    }
}

/// A sentence of the shop's with some of its words swapped, dropped or added.
fn mutants() -> impl Strategy<Value = String> {
    let lines: Vec<_> = SENTENCES.lines().filter(|it| it.ends_with('.')).collect();
    let extras =
        vec!["not", "no", "737", "$81.25", "\"Zebra\"", ",", "and", "only", ":", "'s", "it"];
    let edit = (0..3, any::<usize>(), any::<usize>(), prop::sample::select(extras));
    (prop::sample::select(lines), prop::collection::vec(edit, 1..5)).prop_map(|(line, edits)| {
        let mut words: Vec<&str> = line.split(' ').collect();
        for (sort, a, b, extra) in edits {
            let (a, b) = (a % words.len(), b % words.len());
            match sort {
                0 => words.swap(a, b),
                1 if words.len() > 1 => _ = words.remove(a),
                _ => words.insert(a, extra),
            }
        }
        words.join(" ")
    })
}

/// How a formula can carry a "not".
const DENIALS: [&str; 8] = ["not ", "no ", "never", " 0", "gone", "abled", "checked", "collapsed"];

/// The first token that a sentence loses, though all of it is said to be understood.
fn lost<'a>(tokens: &'a [Token], said: &[TicketPart]) -> Option<&'a Token> {
    let prints = said.iter().map(|it| it.formula.as_ref().map(ToString::to_string));
    let print = prints.collect::<Option<Vec<_>>>()?.join(" ").to_lowercase();
    let is_ignored = |at: &usize| said.iter().flat_map(|it| &it.ignored).any(|it| it.contains(at));
    let is_kept = |token: &Token| match &token.class {
        TokenClass::Number(it) => {
            print.contains(&it.value.abs().to_string()) || print.contains(&token.key)
        }
        TokenClass::Quoted => print.contains(&token.text.to_lowercase()),
        _ => token.key != "not" || DENIALS.iter().any(|it| print.contains(it)),
    };
    tokens.iter().enumerate().find(|(at, it)| !is_ignored(at) && !is_kept(it)).map(|it| it.1)
}

#[test]
fn no_ticket_loses_a_number_a_text_or_a_denial() {
    let (shop, rng_seed) = (shop(), RngSeed::Fixed(7));
    let config = Config { cases: 2_000, rng_seed, failure_persistence: None, ..Config::default() };
    proptest!(config, |(text in mutants())| {
        let mut ticket = TicketReader::default();
        for tokens in sentences(&text) {
            let Some(TicketReading { said, .. }) = ticket.read(&tokens, &shop) else { continue };
            for span in said.iter().flat_map(|it| it.ignored.iter().chain([&it.tokens])) {
                prop_assert!(!span.is_empty() && span.end <= tokens.len());
            }
            prop_assert_eq!(lost(&tokens, &said).map(|it| &it.text), None);
        }
    });
}

#[test]
fn criteria_keep_their_reading_on_a_page_that_lacks_their_names() {
    let shop = shop();
    for text in [
        "the price of \"Lamp\" is $40",
        "the balance does not exceed 500",
        "the cookie banner is no longer visible",
        "No hydration errors",
        "the ship doesn't vanish in the middle of the screen",
        "After clicking \"Remove\", Walnut Tray is gone and the Subtotal is $24.00",
    ] {
        assert_eq!(readings(text, &shop), readings(text, &Vocabulary::default()), "{text}");
    }
}
