//! Values are compared and sorted as what they are.

use loop_formula::Order;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::page;
use crate::text::figure::figures;
use crate::text::order::{Sorting, sorting};
use crate::text::token::tokenise;
use crate::text::{garbage, measure};

fn amounts(text: &str) -> Vec<f64> {
    figures(text).iter().flat_map(|it| &it.readings).map(|it| it.value).collect()
}

#[test]
fn signs_and_scales_are_read_where_they_are_such() {
    let cases: &[(&str, &[f64])] = &[
        ("- $15.00", &[-15.0]),
        ("($20.00)", &[-20.0]),
        ("Balance: $ (20.00)", &[-20.0]),
        ("(20,00 €)", &[-20.0]),
        ("15.00-", &[-15.0]),
        ("− 3", &[-3.0]),
        ("Plan ($20)", &[20.0]),
        ("(3)", &[3.0]),
        ("Net income ($20)", &[-20.0]),
        ("Lamp - $15", &[15.0]),
        ("$10 - $15", &[10.0, 15.0]),
        ("- 3 eggs", &[3.0]),
        ("Discount - $15", &[15.0, -15.0]),
        ("1.1k", &[1100.0]),
        ("$2.5m", &[2.5e6]),
        ("3M views", &[3e6]),
        ("5 m", &[5.0]),
        ("5km", &[5.0]),
        ("10K run", &[1e4, 10.0]),
        ("1.2万円", &[12e3]),
        ("١٬٢٥٠٫٥", &[1250.5]),
        ("१२५", &[125.0]),
        ("\u{200e}-\u{200e}７", &[-7.0]),
    ];
    for (text, wanted) in cases {
        assert_eq!(amounts(text), *wanted, "{text}");
    }
    assert_eq!(measure::measure("1:30", "seconds"), Some(90.0));
}

#[test]
fn values_are_compared_by_type() {
    let price = |text: &str| page(&format!("<p>Price: <b>{text}</b></p>"));
    price("20.00 EUR").fails("the price is $20").passes("the price is €20");
    price("USD 20.00").passes("the price is $20");
    price("200 EUR").cannot_decide("the price is never over $100");
    price("1.2k").fails("the price is under 100").passes("the price is 1200");
    price("- $15.00").fails("the price is $15").fails("the price is never negative");
    price("($20.00)").fails("the price is never negative");
    price("١٢٥").passes("the price is 125");
    price("1.2.3").cannot_decide("the price is never over 100");
    page("<p>Plan <b id='price'>($20)</b></p>").passes("the price is $20");
    let sale = "Old price: $10, Now $12";
    page(&format!("<p id='price'>{sale}</p>")).fails("the price is $10");
    assert_ne!(
        page(&format!("<p>{sale}</p>")).judge("the price is $10").verdict,
        crate::Verdict::Pass
    );
    page(&format!("<p>{sale}</p>")).passes("the old price is $10");
}

#[test]
fn a_text_is_not_shown_by_its_denial_or_by_another_version() {
    for (wanted, text, is_shown) in [
        ("In stock", "No longer in stock", false),
        ("In stock", "Not currently in stock", false),
        ("Refundable", "Non-refundable", false),
        ("Discount applied", "No discount applied", false),
        ("INV-1", "No INV-1", true),
        ("Version 2.1", "Version 2.10", false),
        ("$0.5", "$0.50", true),
        ("2.5 kg", "2.50 kg", true),
        ("sent 25 tokens", "We sent \u{202a}25\u{202c} tokens", true),
    ] {
        let verdict =
            page(&format!("<p>{text}</p>")).judge(&format!("the page shows \"{wanted}\"")).verdict;
        assert_eq!(verdict == crate::Verdict::Pass, is_shown, "{wanted} in {text}");
    }
}

#[test]
fn garbage_is_found_wherever_a_value_was_put() {
    for text in [
        "合計NaN円",
        "합계NaN원",
        "Adaundefined",
        "Adanull",
        "NaNitems",
        "$nan",
        "Mean: nan",
        "nan%",
    ] {
        assert!(!garbage::find(text, None).is_empty(), "{text}");
    }
    for text in ["Call my nan", "banana", "NaNO3", "nullable", "isNaN", "Garlic nan", "more info"] {
        assert!(garbage::find(text, None).is_empty(), "{text}");
    }
}

#[test]
fn columns_are_sorted_by_type() {
    let sort =
        |column: &str, order| sorting(&column.split('|').collect::<Vec<_>>(), Some(order), false);
    for column in [
        "03/06/2020|02/01/2024|01/12/2026",
        "05/03/2026|13/03/2026|02/04/2026",
        "03/05/2026|03/13/2026|04/02/2026",
        "Feb 9|Mar 5|Apr 1st",
        "Mar 5, 2026 11:00 AM|Mar 5, 2026 3:00 PM",
        "2026-03-05T09:00:00Z|2026-03-05T10:00:00Z",
        "last month|2 weeks ago|2 days ago|Yesterday|an hour ago|just now|in 3 days",
        "Yesterday|Today|Tomorrow",
        "12:05 AM|9:30 am|12:00 PM|1 PM",
        "9:59|10:00|1:02:03",
        "900 B|20 KB|1.5 MB",
        "45 min|1 h 5 min",
        "($20.00)|Free|$5|—|$1.2k",
        "900|1.2K|3M",
        "1.2.9|1.2.10",
        "Ada|Émile|Zoe",
    ] {
        assert_eq!(sort(column, Order::Ascending), Sorting::InOrder, "{column}");
        assert!(matches!(sort(column, Order::Descending), Sorting::Broken(..)), "{column}");
    }
    for column in [
        "01/02/2026|02/01/2026",
        "Dec 20|Jan 3",
        "Mar 5|Today",
        "$5|6 EUR",
        "$5|Ask|$7",
        "Item 2|Item 10",
    ] {
        assert!(matches!(sort(column, Order::Ascending), Sorting::Unsure(_)), "{column}");
    }
}

#[test]
fn a_filled_button_has_the_colour_of_its_fill() {
    page("<div bg='ffffff'><button bg='d01010' fg='ffffff'>Pay</button></div>")
        .passes("the Pay button is red")
        .fails("the Pay button is white");
}

#[test]
fn a_button_that_no_click_reaches_is_not_plainly_clickable() {
    use crate::{NodeKind, Observation, Rect, SceneChange};
    let laid_out = |html: &str| {
        let mut timeline = page(html);
        let Observation::Frame(frame) = &mut timeline.observations[0] else { unreachable!() };
        for change in &mut frame.changes {
            let SceneChange::Put(node) = change else { continue };
            node.rect = Rect { x: 0.0, y: 0.0, width: 100.0, height: 40.0 };
            if let NodeKind::Element(it) = &mut node.kind {
                it.untouchable = it.attribute("untouchable").is_some();
                it.layer = it.attribute("layer").map(|it| it.parse().unwrap());
            }
        }
        timeline
    };
    let claim = "the Pay button is clickable";
    laid_out("<button untouchable>Pay</button>").cannot_decide(claim);
    laid_out("<div floating layer='5'></div><button>Pay</button>").cannot_decide(claim);
    laid_out("<button>Pay</button><div floating layer='-1'></div>").passes(claim);
    laid_out("<button>Pay</button><div floating untouchable></div>").passes(claim);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_amount_is_read_back_in_any_style_and_script(cents in 1_u32..99_999, style in 0_usize..6, script in 0_usize..4) {
        let zero = ['0', '٠', '०', '０'][script];
        let digit = |c: char| c.to_digit(10).and_then(|it| char::from_u32(u32::from(zero) + it)).unwrap_or(c);
        let size: String = format!("{}.{:02}", cents / 100, cents % 100).chars().map(digit).collect();
        let text = ["-$#", "- $#", "($#)", "#-", "−# EUR", "Net: (USD #)"][style].replace('#', &size);
        prop_assert_eq!(amounts(&text), [-f64::from(cents) / 100.0], "{}", text);
    }

    #[test]
    fn dates_in_order_are_never_out_of_order(mut days in prop::collection::vec(0_i32..4000, 2..6), style in 0_usize..5) {
        days.sort_unstable();
        let format = ["%d/%m/%Y", "%m/%d/%y", "%b %-d, %Y", "%A %d %B %Y", "%d.%m.%Y"][style];
        let date = |it: &i32| jiff::civil::date(2020, 1, 1) + jiff::Span::new().days(*it);
        let texts: Vec<String> = days.iter().map(|it| date(it).strftime(format).to_string()).collect();
        let sorting = sorting(&texts.iter().map(String::as_str).collect::<Vec<_>>(), Some(Order::Ascending), false);
        prop_assert!(sorting == Sorting::InOrder || (style < 2 && matches!(sorting, Sorting::Unsure(_))), "{texts:?}");
    }

    #[test]
    fn no_text_is_too_odd_to_read(text in "([0-9٣７:/.,()$€%kM万 \n−\u{200e}é-]|EUR|pm|mar|ago|nan|NaN|null){0,16}") {
        prop_assert!(figures(&text).iter().all(|it| text.get(it.span.clone()).is_some()));
        _ = (tokenise(&text), garbage::find(&text, None), measure::measure(&text, "k"));
        _ = (sorting(&[&text, &text], None, false), crate::judge::value::numbers(&text, None));
    }
}

#[test]
fn an_issue_quotes_the_line_of_a_long_text_that_has_the_fault() {
    let days = "<li>A night at the inn</li>".repeat(12);
    let trip = page(&format!("<ul>{days}<li>A night at undefined</li></ul>"));
    let issues = trip.judge("the list never shows undefined").issues;
    assert_eq!(issues[0].observed, "A night at undefined");
}

#[test]
fn a_noun_before_a_quoted_text_need_not_be_on_the_page() {
    let booked = page("<p role='status'>Your seat is booked under reference KX-90417</p>");
    booked.passes(r#"the reference "KX-90417" is visible"#);
    let search = page("<input stand-in='Search by title' value=''>");
    search.passes(r#"the hint "Search by title" is visible"#);
    search.fails(r#"the task "Search by title" is visible"#);
}
