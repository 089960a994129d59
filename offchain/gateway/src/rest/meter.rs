//! Counts requests by the route that they took. No label comes from a caller, so their number is bounded.

use assize_worker::Monitor;
use axum::{
    extract::{Request, State},
    http::Method,
    middleware::Next,
    response::Response,
    routing::MethodRouter,
};
use prometheus::{HistogramOpts, HistogramVec, IntCounterVec, Opts};
use std::time::Instant;

/// From a read to a step that waits for finality, in seconds.
const BUCKETS: [f64; 9] = [0.005, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 30.0, 60.0];

#[derive(Clone)]
pub struct Meter {
    requests: IntCounterVec,
    latency: HistogramVec,
}

/// A route's pattern, such as `/cases/{case}`.
#[derive(Clone, Copy)]
struct Route(&'static str);

impl Meter {
    pub fn new(monitor: &Monitor) -> Self {
        let requests = Opts::new("assize_http_requests_total", "Requests answered.");
        let latency = HistogramOpts::new("assize_http_request_seconds", "Time until an answer began.");
        Self {
            requests: monitor.add(IntCounterVec::new(requests, &["method", "route", "status"])),
            latency: monitor.add(HistogramVec::new(latency.buckets(BUCKETS.into()), &["method", "route"])),
        }
    }
}

/// Has the answers of `handler` counted under `route`.
pub fn named<S: Clone + Send + Sync + 'static>(
    route: &'static str,
    handler: MethodRouter<S>,
) -> MethodRouter<S> {
    handler.route_layer(axum::middleware::map_response(move |mut response: Response| async move {
        response.extensions_mut().insert(Route(route));
        response
    }))
}

pub async fn count(State(meter): State<Meter>, request: Request, next: Next) -> Response {
    let method = match *request.method() {
        Method::GET => "GET",
        Method::POST => "POST",
        Method::PATCH => "PATCH",
        _ => "other",
    };
    let start = Instant::now();
    let response = next.run(request).await;
    let route = response.extensions().get().map_or("other", |Route(route)| route);
    meter.requests.with_label_values(&[method, route, response.status().as_str()]).inc();
    meter.latency.with_label_values(&[method, route]).observe(start.elapsed().as_secs_f64());
    response
}
