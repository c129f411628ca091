//! What can be told about JavaScript without parsing it.

/// Folders that hold other people's code, and the paths of dev servers' own.
const LIBRARY_FOLDERS: [&str; 10] = [
    "node_modules",
    "bower_components",
    "vendor",
    "vendors",
    "third_party",
    ".vite",
    "@vite",
    "@id",
    "@react-refresh",
    "(webpack)",
];
/// Libraries that are often copied into a project as one file.
const LIBRARY_FILES: [&str; 15] = [
    "jquery",
    "react",
    "react-dom",
    "preact",
    "vue",
    "angular",
    "alpine",
    "htmx",
    "lodash",
    "d3",
    "p5",
    "pixi",
    "phaser",
    "three",
    "vendor",
];
/// What comes just before a text that is put on screen or in the log.
const OUTPUTS: [&str; 10] = [
    "fillText(",
    "strokeText(",
    "createTextNode(",
    "console.error(",
    ".textContent",
    ".innerText",
    ".innerHTML",
    ".nodeValue",
    ".value",
    ".data",
];
/// How many lines a function may have and still be taken for a utility.
const UTILITY_LINES: usize = 15;

pub(super) fn is_library(address: &str) -> bool {
    let path = address.split(['?', '#']).next().unwrap_or_default();
    let file = path.rsplit('/').next().unwrap_or_default();
    let stem = file.split('.').next().unwrap_or_default();
    let stem =
        stem.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix('-').unwrap_or(stem);
    path.split('/').any(|folder| LIBRARY_FOLDERS.contains(&folder))
        || ["/webpack/runtime/", "/webpack/bootstrap"].iter().any(|part| path.contains(part))
        || (file.ends_with(".js") && LIBRARY_FILES.contains(&stem))
}

/// Whether a line (from 1) outputs a parameter of its function unchanged, as in
/// `function label(text, x, y) { ctx.fillText(text, x, y); }`. The value then comes from the caller.
pub(super) fn passes_on_a_parameter(text: &str, line: usize) -> bool {
    let lines: Vec<&str> = text.lines().take(line).collect();
    let last = lines.get(line.wrapping_sub(1));
    let Some((head, name)) = last.and_then(|line| output_variable(line)) else { return false };
    let earlier = lines.iter().rev().skip(1).take(UTILITY_LINES).copied();
    // The nearest line that names the variable must be the one that declares the parameter.
    let nearest = std::iter::once(head).chain(earlier).find(|line| words(line).any(|w| w == name));
    nearest.is_some_and(|line| declares_parameter(line, name))
}

/// If the line outputs a bare variable: what comes before that, and the variable.
fn output_variable(line: &str) -> Option<(&str, &str)> {
    OUTPUTS.iter().find_map(|output| {
        let (head, rest) = line.split_once(output)?;
        let rest =
            if output.ends_with('(') { rest } else { rest.trim_start().strip_prefix('=')? };
        let name = rest.split([',', ';', ')', '}']).next()?.trim();
        (words(name).next()? == name).then_some((head, name))
    })
}

fn declares_parameter(line: &str, name: &str) -> bool {
    let is_control = |word| matches!(word, "if" | "for" | "while" | "switch" | "catch");
    let Some((before, after)) = line.split_once(')') else { return false };
    let Some((start, parameters)) = before.rsplit_once('(') else { return false };
    after.trim_start().starts_with(['{', '=', ':'])
        && !words(start).any(is_control)
        && words(parameters).any(|word| word == name)
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$').filter(|w| !w.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_untouched_parameter_points_to_the_caller() {
        for (code, expected) in [
            ("function label(text, x) {\n  c.font = f;\n  c.fillText(text, x, 0);", true),
            ("const set = (id, value) => { $(id).textContent = value; };", true),
            ("  put(text: string): void {\n    this.el.innerHTML = text", true),
            ("function show(n) {\n  el.textContent = '$' + n;", false),
            ("function show(n) {\n  n = n.toFixed(2);\n  el.textContent = n;", false),
            ("function show() {\n  const sum = a + b;\n  el.textContent = sum;", false),
            ("function show() {\n  if (sum) {\n  el.textContent = sum;", false),
        ] {
            assert_eq!(passes_on_a_parameter(code, code.lines().count()), expected, "{code}");
        }
    }

    #[test]
    fn libraries_are_told_by_folder_or_name() {
        for library in ["/node_modules/.vite/deps/a.js?v=1", "/js/jquery-3.7.1.min.js", "/d3.js"] {
            assert!(is_library(library), "{library}");
        }
        for own in ["/src/lib/cart.js", "/vendor.html", "/src/react-chart.js", "/App.vue"] {
            assert!(!is_library(own), "{own}");
        }
    }
}
