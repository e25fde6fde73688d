//! `serve`: the page and the API, on loopback unless it is asked to share it.

use std::io::{self, IsTerminal};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use anyhow::{Context, Result};
use axum::Router;
use serde_json::json;
use store::files::LastingScratch;
use store::resources::Resources;
use store::terminal::output::Output;

use super::arguments::site::SiteArguments;
use crate::api::{self, Access};
use crate::site::routes;
use crate::system::server;

const USUAL_PORT: u16 = 8080;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  sequitur serve --model runs/roberta --port 8000
  sequitur serve --api
  sequitur serve --host 0.0.0.0 --lesson week-3.toml")]
pub struct Arguments {
    #[command(flatten)]
    site: SiteArguments,

    /// The address to listen on; 0.0.0.0 shares the page with your local network
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,

    /// The port; 0 takes any that is free [default: 8080, or any if that is in use]
    #[arg(long)]
    port: Option<u16>,

    /// Also answer programs, as /openapi.json describes. Beyond loopback that takes a key in SEQUITUR_API_KEY
    #[arg(long)]
    api: bool,

    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(arguments: Arguments, resources: &Resources, output: Output) -> Result<()> {
    let Arguments { site, host, port, api, no_open } = arguments;
    let access = api.then(|| Access::from_environment(host)).transpose()?;
    let bind = |port| TcpListener::bind((host, port));
    let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
    let listener = listener.context(if host.is_loopback() || host.is_unspecified() {
        "Cannot listen on that port. Choose another with --port"
    } else {
        "Cannot listen there. Give --host an address of this computer, or choose another --port"
    })?;
    let scratch = LastingScratch::new().context("Cannot make a temporary folder")?;
    let folder = scratch.folder.path().join("site");
    let has_page = !api || site.has_page();
    let mut router = Router::new();
    if has_page {
        site.write_apart(&folder, resources)?;
        router = routes::router(&folder, resources)?;
    }
    if let Some(access) = access {
        router = api::router(api::service(&site.models.names, resources)?, access, router)?;
    }

    let port = listener.local_addr()?.port();
    let own = if host.is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { host };
    let url = format!("http://{}/", SocketAddr::new(own, port));
    let text = match (has_page, api) {
        (_, false) => format!("The page is at {url} (Ctrl-C stops it)."),
        (true, _) => format!(
            "The page is at {url}, and {url}openapi.json describes the API (Ctrl-C stops both)."
        ),
        _ => format!("{url}openapi.json describes the API (Ctrl-C stops it)."),
    };
    output.print(&json!({ "url": url }), &text)?;
    if has_page && !host.is_loopback() {
        eprintln!("Anyone on your network can open the page.");
    }
    if host.is_unspecified() {
        let interfaces = if_addrs::get_if_addrs().into_iter().flatten();
        for own in interfaces.map(|own| own.ip()).filter(|own| own.is_ipv4() && !own.is_loopback())
        {
            eprintln!("  http://{own}:{port}/");
        }
    }
    if !no_open && !api && output == Output::Text && io::stdout().is_terminal() {
        // With no browser to open, the address above is all that is needed.
        open::that_detached(&url).ok();
    }
    server::serve(listener, router)
}
