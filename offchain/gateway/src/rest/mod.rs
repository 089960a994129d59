//! The operations over HTTP.

mod console;
mod credentials;
mod events;
mod guard;
mod meter;
mod openapi;
mod replies;
mod reply;
mod request;
mod rooms;
mod signing;
mod token;

pub use token::Token;

use crate::{Gateway, Settings, operations::OPERATIONS, problem::Problem};
use axum::{
    Router,
    extract::{RawPathParams, Request, State, rejection::RawPathParamsRejection},
    http::StatusCode,
    middleware,
    routing::{MethodFilter, get, on, post},
    serve::ListenerExt,
};
use std::{convert::Infallible, io, net::SocketAddr, num::NonZeroU32, path::PathBuf, sync::Arc};
use tokio::net::TcpListener;

/// Where and for whom a gateway listens.
pub struct Listening {
    /// Its socket.
    pub listener: TcpListener,
    /// What its operator shows.
    pub token: Token,
    /// The names by which it is reached, besides `localhost` and IP addresses.
    pub hosts: Vec<String>,
    /// The other sites whose pages may call it.
    pub origins: Vec<url::Url>,
    /// How many requests a second one address may make.
    pub rate: NonZeroU32,
    /// Where it keeps its answers to steps, for retries.
    pub replies: PathBuf,
}

struct Server {
    gateway: Arc<Gateway>,
    token: Token,
    guard: guard::Guard,
    rooms: rooms::Rooms,
    replies: replies::Replies,
    signing: signing::Requests,
    feed: events::Feed,
}

type Shared = State<Arc<Server>>;

/// Serves REST and the console, also while the node is away.
pub async fn serve_rest(settings: Settings, listening: Listening) -> io::Result<Infallible> {
    let Listening { listener, token, hosts, origins, rate, replies } = listening;
    let server = Arc::new(Server {
        replies: replies::Replies::open(replies, settings.client.genesis())?,
        gateway: Gateway::new(settings),
        token,
        guard: guard::Guard::new(hosts, &origins, rate),
        rooms: rooms::Rooms::default(),
        signing: signing::Requests::default(),
        feed: events::Feed::default(),
    });
    let service = router(server.clone()).into_make_service_with_connect_info::<SocketAddr>();
    // A small answer must not wait for the last one's acknowledgement.
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    tokio::select! {
        Err(failure) = axum::serve(listener, service) => Err(failure),
        never = server.feed.follow(&server.gateway.settings.client) => Ok(never),
        never = tidy(&server) => Ok(never),
    }
}

fn router(server: Arc<Server>) -> Router {
    let routes = OPERATIONS.iter().fold(Router::new(), |router, &operation| {
        let method = MethodFilter::try_from(operation.method.clone()).expect("the table has usual methods");
        let handle =
            move |State(server): Shared,
                  path: Result<RawPathParams, RawPathParamsRejection>,
                  request: Request| { request::handle(server, operation, path, request) };
        router.route(operation.path, meter::named(operation.path, on(method, handle)))
    });
    let others = [
        ("/signatures/{id}", post(signing::answer)),
        ("/events", get(events::stream)),
        ("/openapi.json", get(openapi::serve)),
    ];
    let monitor = server.gateway.settings.monitor.clone();
    others
        .into_iter()
        .chain(monitor.routes())
        .fold(routes, |router, (path, handler)| router.route(path, meter::named(path, handler)))
        .fallback(console::serve)
        .method_not_allowed_fallback(async || {
            Problem::new(StatusCode::METHOD_NOT_ALLOWED, "this path takes another method")
        })
        .layer(middleware::from_fn_with_state(server.clone(), guard::check))
        .layer(middleware::from_fn_with_state(meter::Meter::new(&monitor), meter::count))
        .with_state(server)
}

async fn tidy(server: &Server) -> Infallible {
    loop {
        server.guard.forget_idle_callers();
        server.replies.forget_old().await;
        tokio::time::sleep(std::time::Duration::from_secs(600)).await;
    }
}
