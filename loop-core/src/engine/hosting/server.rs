//! The static server.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;
use tower_http::services::ServeFile;

use super::layout::SiteLayout;
use crate::{Error, Result};

/// How far into a document a browser looks for its encoding.
const PRESCAN: usize = 1024;

/// It stops listening when it is dropped.
pub(super) struct StaticServer {
    address: SocketAddr,
    _task: AbortOnDropHandle<std::io::Result<()>>,
}

impl StaticServer {
    pub(super) async fn start(layout: SiteLayout) -> Result<Self> {
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await;
        let (address, listener) =
            bound.and_then(|it| Ok((it.local_addr()?, it))).map_err(|cause| {
                let message = format!("could not serve the page on 127.0.0.1: {cause}");
                Error::environment("io", message, "Serve it yourself, and give Loop its address.")
            })?;
        let layout = Arc::new(layout);
        let app = axum::Router::new().fallback(move |request| async move {
            let response = answer(&layout, address.port(), request).await;
            ([(header::CACHE_CONTROL, "no-store")], response.into_response())
        });
        // Otherwise a body can wait 40 ms behind its headers.
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        let task = tokio::spawn(axum::serve(listener, app).into_future());
        Ok(Self { address, _task: AbortOnDropHandle::new(task) })
    }

    pub(super) fn address(&self) -> String {
        format!("http://{}/", self.address)
    }
}

async fn answer(layout: &SiteLayout, port: u16, request: Request) -> Result<Response, StatusCode> {
    // Another site could otherwise read the files, by pointing its own name at this machine.
    let host = request.headers().get(header::HOST).ok_or(StatusCode::FORBIDDEN)?;
    if !["127.0.0.1", "localhost"].iter().any(|name| *host == format!("{name}:{port}")) {
        return Err(StatusCode::FORBIDDEN);
    }
    let uri = request.uri();
    let found = layout.locate(uri.path()).ok_or(StatusCode::NOT_FOUND)?;
    let is_folder = found.is_dir();
    let file = if is_folder { found.join("index.html") } else { found };
    if !layout.serves(&file) {
        return Err(StatusCode::NOT_FOUND);
    }
    if is_folder && !uri.path().ends_with('/') {
        let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
        let folder = format!("/{}/{query}", uri.path().trim_start_matches('/'));
        return Ok(Redirect::temporary(&folder).into_response());
    }
    let served = ServeFile::new(&file).try_call(request).await;
    let mut response = served.map_err(|_| StatusCode::NOT_FOUND)?.into_response();
    if let Some(kind) = response.headers_mut().get_mut(header::CONTENT_TYPE)
        && *kind == "text/html"
        && is_undeclared_utf8(&file).await
    {
        *kind = HeaderValue::from_static("text/html; charset=utf-8");
    }
    Ok(response)
}

/// Chromium works that out for a file, and not for what a server sends.
async fn is_undeclared_utf8(file: &Path) -> bool {
    let bytes = tokio::fs::read(file).await.unwrap_or_default();
    let mut words = bytes[..bytes.len().min(PRESCAN)].windows("charset".len());
    !words.any(|word| word.eq_ignore_ascii_case(b"charset")) && str::from_utf8(&bytes).is_ok()
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    #[tokio::test]
    #[cfg(unix)]
    async fn only_the_sites_own_files_are_served() {
        let dir = tempfile::tempdir().unwrap();
        let (site, app) = (dir.path().join("site"), dir.path().join("site/app"));
        std::fs::create_dir_all(app.join(".git")).unwrap();
        let files = ["above.css", "site/shared.css", "site/notes.txt", "site/app/data.json"];
        for name in
            files.iter().chain(&["site/app/.env", "site/app/.git/a.js", "site/app/gone.css"])
        {
            std::fs::write(dir.path().join(name), "content").unwrap();
        }
        std::os::unix::fs::symlink(site.join("notes.txt"), app.join("link.css")).unwrap();
        std::fs::write(app.join("index.html"), "<link href=../shared.css><link href=../gone.css>")
            .unwrap();
        let page = url::Url::from_file_path(app.join("index.html")).unwrap();
        let server =
            StaticServer::start(SiteLayout::find(&page, &[], &app).unwrap()).await.unwrap();

        let get = async |path: &str, host: &str| {
            let mut stream = tokio::net::TcpStream::connect(server.address).await.unwrap();
            let request =
                format!("GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n");
            stream.write_all(request.as_bytes()).await.unwrap();
            let mut reply = String::new();
            stream.read_to_string(&mut reply).await.unwrap();
            reply
        };
        let host = server.address.to_string();
        for (path, expected) in [
            ("/app/", "text/html; charset=utf-8"),
            ("/app?a=1", "location: /app/?a=1"),
            ("/app/data.json", "application/json"),
            ("/data.json", "200 OK"),
            ("/shared.css", "no-store"),
            ("/gone.css", "404"),
            ("/notes.txt", "404"),
            ("/app/link.css", "404"),
            ("/app/.env", "404"),
            ("/app/%2egit/a.js", "404"),
            ("/../above.css", "404"),
            ("/app/..%2f..%2fabove.css", "404"),
        ] {
            let reply = get(path, &host).await;
            assert!(reply.contains(expected), "{path}: {reply}");
        }
        let other = format!("shop.test:{}", server.address.port());
        assert!(get("/app/data.json", &other).await.starts_with("HTTP/1.1 403"));
    }
}
