//! The pages that are measured, on the loopback interface.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::response::Html;
use axum::routing::{get, post};
use serde_json::{Value, json};

use crate::measure::Result;

pub(crate) const SHOP: &str = include_str!("shop.html");
const PAGES: [(&str, &str); 5] = [
    ("/audit", include_str!("audit.html")),
    ("/fault", include_str!("fault.html")),
    ("/game", concat!(include_str!("game.html"), include_str!("meter.html"))),
    ("/shop", SHOP),
    ("/table", concat!(include_str!("table.html"), include_str!("meter.html"))),
];

pub(crate) struct Site {
    origin: String,
    /// The frame rate that a page has last reported of itself.
    rate: Arc<Mutex<Option<f64>>>,
}

impl Site {
    pub(crate) async fn start() -> Result<Self> {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
        let site =
            Self { origin: format!("http://{}", listener.local_addr()?), rate: Arc::default() };
        let rate = site.rate.clone();
        let note =
            async move |body: String| drop(rate.lock().map(|mut it| *it = body.parse().ok()));
        let routes = Router::new().route("/order", post("4711")).route("/rate", post(note));
        let routes = routes.route("/large", get(Html(large_page())));
        let routes = PAGES
            .into_iter()
            .fold(routes, |routes, (path, page)| routes.route(path, get(Html(page))));
        tokio::spawn(async move { axum::serve(listener, routes).await });
        Ok(site)
    }

    pub(crate) fn url(&self, path: &str) -> String {
        format!("{}{path}", self.origin)
    }

    pub(crate) fn take_rate(&self) -> Option<f64> {
        self.rate.lock().ok()?.take()
    }
}

/// A table of 6,000 rows, which with their cells and texts are 90,000 nodes.
fn large_page() -> String {
    let cells = |row: usize| (0..7).map(move |column| format!("<td>{}.50</td>", row * 7 + column));
    let rows = (0..6000).map(|row| ["<tr>", &cells(row).collect::<String>(), "</tr>"].concat());
    format!("<!doctype html><title>Ledger</title><table>{}</table>", rows.collect::<String>())
}

/// Buys some lamps in the shop. No step waits for a fixed time, which would flatter a ratio.
pub(crate) fn purchase(lamps: usize) -> Value {
    json!([
        { "action": "fill", "selector": "#quantity", "value": lamps.to_string() },
        { "action": "click", "selector": "#add" },
        { "action": "fill", "selector": "#email", "value": "ada@example.test" },
        { "action": "click", "selector": "#pay" },
        { "action": "wait_for", "selector": "#thanks" },
    ])
}

/// What holds after a [`purchase`].
pub(crate) fn receipt(lamps: usize) -> String {
    format!("the total is ${}.00, the total is never NaN, and \"Thank you\" appears", lamps * 20)
}
