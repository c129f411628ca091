//! The corpus of criteria, and the laws of the language.

use std::fmt::Write;

use super::parse;

/// One criterion a line, with `\n` for a line break. `##` starts a section.
const CORPUS: &str = include_str!("corpus.txt");

fn table(lines: &str) -> String {
    let mut table = String::new();
    for line in lines.lines().filter(|line| !line.is_empty()) {
        writeln!(table, "{line}").unwrap();
        for clause in
            parse(&line.replace("\\n", "\n")).unwrap().iter().filter(|_| !line.starts_with("##"))
        {
            match clause.misreading() {
                None => writeln!(table, "    = {}", clause.reads_as().unwrap()),
                Some(misreading) => {
                    writeln!(table, "    ? {}", &clause.text()[misreading.span.clone()])
                }
            }
            .unwrap();
        }
    }
    table
}

#[test]
fn the_corpus_is_read_as_reviewed() {
    insta::assert_snapshot!("corpus", table(CORPUS));
}
