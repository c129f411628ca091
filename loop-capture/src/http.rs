//! HTTP clients.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use reqwest::ClientBuilder;
use url::{Host, Url};

/// A client that trusts the system's certificates and uses its proxy.
pub fn builder() -> ClientBuilder {
    // This fails only if a provider has been installed already, and then that one serves.
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but is quick to build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    reqwest::Client::builder().user_agent(concat!("loop/", env!("CARGO_PKG_VERSION")))
}

/// A client for one address. As in a browser, this machine is reached without a proxy, and
/// `localhost` and its subdomains are both 127.0.0.1 and ::1, whatever the hosts file says.
pub fn builder_for(url: &Url) -> ClientBuilder {
    let mut builder = builder();
    if !is_local(url) {
        return builder;
    }
    if url.scheme() == "http" {
        // Loading the system's certificates is slow, and fails where there are none.
        builder = builder.tls_certs_only([]);
    }
    if let Some(name) = url.domain() {
        let both = [Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()];
        builder = builder.resolve_to_addrs(name, &both.map(|ip| SocketAddr::new(ip, 0)));
    }
    builder.no_proxy()
}

/// Whether an address is on this machine.
pub fn is_local(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(ip)) => ip.is_loopback() || ip.is_unspecified(),
        Some(Host::Ipv6(ip)) => ip.is_loopback() || ip.is_unspecified(),
        None => false,
    }
}
