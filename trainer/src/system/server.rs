//! HTTP connections: taking them, dropping those that stall, and finishing the others before the program ends.

use std::time::Duration;

use anyhow::Result;
use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use store::interrupt::Deferred;
use tokio::net::TcpListener;
use tokio::time::timeout;

/// How long a request's header may take to arrive.
const PATIENCE: Duration = Duration::from_secs(10);
/// How often it looks for an interrupt.
const POLL: Duration = Duration::from_millis(50);

/// Answers until an interrupt comes, and then the requests that it has begun. A second interrupt ends those too.
pub fn serve(listener: std::net::TcpListener, router: Router) -> Result<()> {
    listener.set_nonblocking(true)?;
    let interrupt = Deferred::begin();
    let runtime = tokio::runtime::Runtime::new()?;
    runtime.block_on(async {
        let mut listener = TcpListener::from_std(listener)?;
        let connections = GracefulShutdown::new();
        while !interrupt.has_come() {
            let Ok((stream, _)) = timeout(POLL, Listener::accept(&mut listener)).await else {
                continue;
            };
            let connection = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(PATIENCE)
                .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone()));
            tokio::spawn(connections.watch(connection));
        }
        drop(listener);
        let mut finished = Box::pin(connections.shutdown());
        if timeout(Duration::from_secs(1), &mut finished).await.is_err() {
            eprintln!("Finishing the requests that have begun. Ctrl-C again ends them.");
            finished.await;
        }
        anyhow::Ok(())
    })?;
    // Work for a client that has gone, such as a download, is not waited for.
    runtime.shutdown_background();
    Ok(())
}
