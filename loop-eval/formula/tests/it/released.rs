//! Every sentence that a release stored keeps its meaning.

use loop_formula::Formula;

/// A sentence, a tab and its tree on each line, as format 1 read them. Never change it.
const FORMAT_1: &str = include_str!("../fixtures/format-1.tsv");

/// A tree without the fields that say nothing, so that one can be added to the language.
fn outline(tree: &str) -> String {
    let mut outline = String::new();
    for part in tree.split_inclusive([',', '{', '}']) {
        let (field, end) = part.split_at(part.trim_end_matches([',', '{', '}']).len());
        let is_unset =
            field.trim_end().ends_with(": None") || field.trim_end().ends_with(": false");
        outline += if is_unset { end.trim_start_matches(',') } else { part };
    }
    outline.replace(",}", " }").replace("{}", "{ }")
}

#[test]
fn the_sentences_of_format_1_mean_what_they_meant() {
    let mut wrong = Vec::new();
    for line in FORMAT_1.lines() {
        let (sentence, tree) = line.split_once('\t').unwrap();
        let read = Formula::parse(sentence).map(|it| outline(&format!("{:?}", it.claims()[0])));
        if read != Some(outline(tree)) {
            wrong.push(format!("{sentence}\n  was {}\n  now {read:?}", outline(tree)));
        }
    }
    assert!(wrong.is_empty(), "{} differ:\n{}", wrong.len(), wrong.join("\n"));
}
