//! Follows the leads that a page gives to an element or a CSS rule. A line counts only if it is
//! seen to hold what was sought.

use std::path::Path;

use loop_eval::CallSite;
use loop_eval::audit::{Declaration, Jsx, Markup, Origin, Sheet};
use tokio::time::timeout;

use super::location::{CodeLocation, excerpt};
use super::{Locator, MAX_LINE, OwnCall, TIME_LIMIT, code, html, jsx};

/// Folders that a build writes.
const OUTPUT_FOLDERS: [&str; 5] = ["dist", "build", "_next", "_nuxt", "_astro"];

impl Locator {
    /// Where the user wrote a declaration. Never a line of a library, or of a generated sheet.
    pub async fn find_declaration(&mut self, declaration: &Declaration) -> Option<CodeLocation> {
        let found = timeout(TIME_LIMIT, self.search_styles(declaration)).await;
        self.site.take_if(|_| found.is_err());
        found.ok()?
    }

    /// Where the user wrote an element, in JSX or in HTML.
    pub async fn find_tag(&mut self, origin: &Origin) -> Option<CodeLocation> {
        let found = timeout(TIME_LIMIT, self.search_tags(origin)).await;
        self.site.take_if(|_| found.is_err());
        found.ok()?
    }

    async fn search_styles(&mut self, declaration: &Declaration) -> Option<CodeLocation> {
        match &declaration.sheet {
            Sheet::Loaded(at) => {
                let OwnCall { source, text } = self.own_call(at).await?;
                let line = text.lines().nth(source.line as usize - 1)?;
                let is_own = !is_generated(&source.file, &text);
                (is_own && declares(line, &declaration.name).is_some()).then_some(())?;
                self.confirm(source)
            }
            Sheet::Injected(path) => {
                let (file, text) = self.own_file(path)?;
                source_at(file, &text, find_in_rule(&text, declaration)?)
            }
        }
    }

    /// The first JSX that is no library's is the element's, whether or not its line can be told.
    async fn search_tags(&mut self, origin: &Origin) -> Option<CodeLocation> {
        for jsx in &origin.jsx {
            match jsx {
                Jsx::Call(call) => {
                    let Some(OwnCall { source, .. }) = self.own_call(call).await else { continue };
                    // A bundle without a source map has a call in place of the tag.
                    return Some(source).filter(has_tag);
                }
                Jsx::Noted { at, .. } if code::is_library(&at.url) => {}
                Jsx::Noted { name, at } => return self.noted_tag(name, at).await,
            }
        }
        self.html_tag(origin.markup.as_ref()?).await
    }

    async fn noted_tag(&self, name: &str, at: &CallSite) -> Option<CodeLocation> {
        let (file, text) = self.own_file(&at.url)?;
        let compiled = self.site.as_ref()?.fetch_path(&file).await.unwrap_or_default();
        let line = jsx::line_of(&text, &compiled, name, at.line)?;
        let code = text.lines().nth(line as usize - 1).map(excerpt);
        Some(CodeLocation { file, line, column: at.column, code })
    }

    async fn html_tag(&mut self, element: &Markup) -> Option<CodeLocation> {
        let address = self.unmirrored(element.url.split('#').next()?);
        let module = self.module(&address).await?;
        let file = self.file_name(&address.parse().ok()?)?;
        // Any other address is a route, and not the name of a file.
        (file.ends_with(".html") || file.ends_with(".htm")).then_some(())?;
        self.confirm(source_at(file, &module.text, html::find(&module.text, element)?)?)
    }

    /// The name and the text of a file of the project, by the path that a tool gave it.
    fn own_file(&self, path: &str) -> Option<(String, String)> {
        let inside = Path::new(path).strip_prefix(&self.project_dir).unwrap_or(Path::new(path));
        let file = inside.to_str()?.replace('\\', "/");
        let text = self.read(&file).filter(|_| !code::is_library(&file))?;
        Some((file, text))
    }

    /// What was served must be in the project's file of that name, if there is one.
    fn confirm(&self, source: CodeLocation) -> Option<CodeLocation> {
        let has_line = |text: String| text.lines().any(|it| Some(excerpt(it)) == source.code);
        self.read(&source.file).is_none_or(has_line).then(|| self.reconcile(source))
    }
}

fn source_at(file: String, text: &str, offset: usize) -> Option<CodeLocation> {
    let start = text[..offset].rfind('\n').map_or(0, |it| it + 1);
    let code = text[start..].lines().next().filter(|it| it.len() <= MAX_LINE)?;
    let line = text[..start].lines().count() as u32 + 1;
    let column = text[start..offset].chars().count() as u32 + 1;
    Some(CodeLocation { file, line, column, code: Some(excerpt(code)) })
}

fn has_tag(source: &CodeLocation) -> bool {
    source.code.as_deref().is_some_and(|code| jsx::tags(code).next().is_some())
}

/// The offset of a property's last declaration in some CSS.
fn declares(css: &str, name: &str) -> Option<usize> {
    css.rmatch_indices(name).map(|(at, _)| at).find(|at| {
        !css[..*at].ends_with(|c: char| c.is_alphanumeric() || c == '-')
            && css[at + name.len()..].trim_start().starts_with(':')
    })
}

/// The offset of a declaration, if only one rule with its selector has one like it.
fn find_in_rule(css: &str, Declaration { name, selector, .. }: &Declaration) -> Option<usize> {
    let mut found = css.match_indices('{').filter_map(|(at, _)| {
        let head = css[..at].rsplit(['{', '}', ';']).next()?.rsplit("*/").next()?;
        let body = css[at + 1..].split(['{', '}']).next()?;
        head.split_whitespace().eq(selector.split_whitespace()).then_some(())?;
        Some(at + 1 + declares(body, name)?)
    });
    found.next().filter(|_| found.next().is_none())
}

/// Whether a style sheet is a tool's output or a library's, by its name or its text.
fn is_generated(file: &str, text: &str) -> bool {
    let is_hash = |part: &str| {
        let has = |test: fn(char) -> bool| part.chars().skip(1).any(test);
        part.len() >= 8 && (has(|c| c.is_ascii_digit()) || has(char::is_uppercase))
    };
    let name = file.rsplit('/').next().unwrap_or(file);
    // A file outside the project is named by its whole path, which says nothing of it.
    let is_built = !Path::new(file).is_absolute()
        && file.split('/').any(|folder| OUTPUT_FOLDERS.contains(&folder));
    let has_banner = text.lines().take(2).any(|line| line.contains("/*!"));
    is_built
        || has_banner
        || name.split(['.', '-']).skip(1).any(|part| part == "min" || is_hash(part))
        || text.contains("--tw-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_generated_sheet_is_told_by_its_name_or_its_text() {
        for file in ["assets/index-Dii7ZDD9.css", "ui.min.css", "_next/static/css/layout.css"] {
            assert!(is_generated(file, ""), "{file}");
        }
        assert!(is_generated("out.css", "* { --tw-ring-inset: ; }"));
        assert!(is_generated("ui.css", "@charset \"UTF-8\";\n/*!\n * Bootstrap"));
        for file in ["src/PriceCard.module.css", "css/site-dashboard.css", "index.html"] {
            assert!(!is_generated(file, "p { color: red }"), "{file}");
        }
    }
}
