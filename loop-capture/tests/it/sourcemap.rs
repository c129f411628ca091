use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use axum::http::{StatusCode, Uri};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use loop_capture::sourcemap::Locator;
use loop_eval::CallSite;
use serde_json::json;

/// Serves files by path, and gives the origin.
async fn serve(files: &[(&str, &str)]) -> String {
    let files: Arc<HashMap<String, String>> =
        Arc::new(files.iter().map(|(path, text)| (path.to_string(), text.to_string())).collect());
    let answer =
        move |uri: Uri| async move { files.get(uri.path()).cloned().ok_or(StatusCode::NOT_FOUND) };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async { axum::serve(listener, axum::Router::new().fallback(answer)).await });
    origin
}

fn call(url: impl Into<String>, line: u32) -> CallSite {
    CallSite { url: url.into(), line, column: 1 }
}

/// Line 1 of the script is line 1 of a library, and line 2 is line 3 of `own`.
fn map(library: &str, own: &str) -> String {
    let contents = ["library()", "\n\n  total.textContent = a + b;"];
    let mappings = "AAAA;ACEE";
    json!({"version": 3, "sources": [library, own], "sourcesContent": contents, "mappings": mappings})
        .to_string()
}

fn inline(map: &str) -> String {
    let data = BASE64_STANDARD.encode(map);
    format!("a()\nb()\n//# sourceMappingURL=data:application/json;charset=utf-8;base64,{data}")
}

async fn found(stack: &[CallSite], page: &str, project: &Path) -> Option<String> {
    Some(Locator::new(page, project).locate(stack).await?.to_string())
}

#[tokio::test]
async fn inline_external_and_evaluated_maps_lead_past_libraries() {
    let module = "webpack-internal:///./src/cart.js";
    let evaluated = inline(&map("webpack://shop/./node_modules/a.js", "webpack://shop/./src/c.js"));
    let bundle = format!("eval({});", json!(format!("{evaluated}\n//# sourceURL={module}\n")));
    let origin = serve(&[
        ("/", "<script defer src=\"dev.js\"></script>"),
        ("/dev.js", &bundle),
        ("/src/My%20Cart.tsx", &inline(&map("../node_modules/a/a.js", "My Cart.tsx"))),
        ("/assets/app.js", "a()\nb()\n//# sourceMappingURL=app.js.map"),
        ("/assets/app.js.map", &map("../../node_modules/a/a.js", "../../src/cart.ts")),
    ])
    .await;
    let mut locator = Locator::new(&origin, Path::new("/no/project"));
    for (url, expected) in [
        (format!("{origin}/src/My%20Cart.tsx?t=1"), "src/My Cart.tsx:3"),
        (format!("{origin}/assets/app.js"), "src/cart.ts:3"),
        (module.to_owned(), "src/c.js:3"),
    ] {
        let source = locator.locate(&[call(&url, 1), call(&url, 2)]).await.unwrap();
        assert_eq!(source.to_string(), expected);
        assert_eq!((source.column, source.code.unwrap()), (3, "total.textContent = a + b;".into()));
        assert_eq!(locator.locate(&[call(&url, 1)]).await, None);
    }
}

#[tokio::test]
async fn an_inline_script_gives_the_caller_of_a_utility_in_the_real_file() {
    let html = "<script>\nfunction label(text) {\n  c.fillText(text, 0, 0);\n}\nlabel(a / b);\n";
    let project = tempfile::tempdir().unwrap();
    std::fs::write(project.path().join("index.html"), html).unwrap();
    let origin = serve(&[("/", &format!("<!-- added by the dev server -->\n{html}"))]).await;
    let file = format!("file://{}/index.html", project.path().display());
    for (page, shift) in [(format!("{origin}/?level=2"), 1), (file, 0)] {
        let stack = [call(&page, 3 + shift), call(&page, 5 + shift)];
        assert_eq!(found(&stack, &page, project.path()).await.unwrap(), "index.html:5");
    }
}

#[tokio::test]
async fn only_a_page_of_this_machine_leads_to_its_other_ports() {
    let (page, other) = (serve(&[]).await, serve(&[("/a.js", "a()")]).await);
    let project = tempfile::tempdir().unwrap();
    std::fs::write(project.path().join("a.js"), "a()").unwrap();
    let script = format!("{other}/a.js");
    assert_eq!(found(&[call(&script, 1)], &page, project.path()).await.unwrap(), "a.js:1");
    assert_eq!(found(&[call(&script, 1)], "https://shop.invalid/", project.path()).await, None);
    for url in [format!("file://{}/a.js", project.path().display()), String::new()] {
        assert_eq!(found(&[call(url, 1)], &page, project.path()).await, None);
    }
}

#[tokio::test]
async fn a_header_may_name_the_map() {
    let maps = serve(&[("/app.map", &map("node_modules/a/a.js", "src/cart.ts"))]).await;
    let script = move || async move { ([("SourceMap", format!("{maps}/app.map"))], "a()\nb()") };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let page = format!("http://{}/", listener.local_addr().unwrap());
    tokio::spawn(async { axum::serve(listener, axum::Router::new().fallback(script)).await });
    let stack = [call(format!("{page}app.js"), 2)];
    assert_eq!(found(&stack, &page, Path::new("/no/project")).await.unwrap(), "src/cart.ts:3");
}

#[tokio::test]
async fn an_element_is_found_only_if_one_served_line_writes_it() {
    let jsx =
        "<p className=\"row\" data-id=\"total\">\n<b className=\"row sum\" id=\"total\">{n}</b>";
    let project = tempfile::tempdir().unwrap();
    std::fs::write(project.path().join("App.jsx"), jsx).unwrap();
    let locator = Locator::new(&serve(&[("/App.jsx", jsx)]).await, project.path());
    for selector in ["#total", "main > b.sum"] {
        assert_eq!(locator.find_element(selector).await.unwrap().to_string(), "App.jsx:2");
    }
    assert_eq!(locator.find_element("p.row").await, None);
    let another_app = Locator::new(&serve(&[]).await, project.path());
    assert_eq!(another_app.find_element("#total").await, None);
}

#[tokio::test]
async fn a_bundle_with_no_map_gives_only_lines_that_the_user_wrote() {
    let module = "webpack://shop/./cart.js?";
    let code = format!("__webpack_require__(1);\nshow(a / b);\n//# sourceURL={module}");
    let bundle = format!("eval({});", json!(code));
    let page = serve(&[("/", "<script src='main.js'></script>"), ("/main.js", &bundle)]).await;
    let project = tempfile::tempdir().unwrap();
    std::fs::write(project.path().join("cart.js"), "import 'a';\n\nshow(a / b);").unwrap();
    assert_eq!(found(&[call(module, 2)], &page, project.path()).await.unwrap(), "cart.js:3");
    let generated = [call(module, 1), call(format!("{page}/main.js"), 1)];
    assert_eq!(found(&generated, &page, project.path()).await, None);
}
