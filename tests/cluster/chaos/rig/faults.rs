//! Seeded faults in the API server's replies and watches.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use axum::{
    body::{Body, Bytes},
    response::Response,
};
use futures::{StreamExt, stream};
use http::Method;
use tokio::{sync::watch, time::sleep};

use super::{
    dice::Dice,
    proxy::{Call, failure, refusal},
    tally,
};

/// Each sort of fault strikes one in this many of the requests or events that it can.
const ODDS: u8 = 25;

#[derive(Default)]
pub struct Faults {
    dice: Dice,
    /// The plural whose watch stands still at the next deletion.
    held: watch::Sender<Option<String>>,
    /// Of the faults that the dice chose.
    pub count: AtomicUsize,
}

impl Faults {
    pub fn hold_deletions(&self, plural: Option<&str>) {
        self.held.send_replace(plural.map(Into::into));
    }

    fn note(&self, sort: &str) {
        self.count.fetch_add(1, Ordering::Relaxed);
        tally(&format!("faults: {sort}"), 1);
    }

    fn refuse(&self, sort: &str, code: u16, reason: &str) -> Response {
        self.note(sort);
        refusal(code, reason)
    }

    pub async fn handle(self: Arc<Self>, call: Call) -> Response {
        let mut dice = self.dice.throw(&call.describe());
        match dice.u8(..ODDS) {
            // A deletion's conflict says that a namesake has replaced the object, which would be a lie.
            0 if call.is_write() && call.method != Method::DELETE => return self.refuse("409", 409, "Conflict"),
            1 => return self.refuse("429", 429, "TooManyRequests"),
            2 => return self.refuse("500", 500, "InternalError"),
            3 | 4 if call.is_write() => {
                call.forward().await;
                return self.refuse("500 after the write took effect", 500, "InternalError");
            }
            _ => {}
        }
        let reply = call.forward().await;
        if dice.u8(..ODDS) == 0 {
            self.note("slow reply");
            // A few outlast the operator's deadline.
            sleep(Duration::from_millis(if dice.u8(..10) == 0 { 11_000 } else { dice.u64(200..3000) })).await;
        }
        if call.is_watch() && reply.status().is_success() { reply.map(|body| self.disturb(call, body)) } else { reply }
    }

    fn disturb(self: Arc<Self>, call: Call, events: Body) -> Body {
        let lines = stream::unfold((events.into_data_stream(), Vec::new()), |(mut chunks, mut pending)| async move {
            loop {
                if let Some(end) = pending.iter().position(|byte| *byte == b'\n') {
                    let line = Bytes::from_iter(pending.drain(..=end));
                    return Some((line, (chunks, pending)));
                }
                pending.extend(chunks.next().await?.ok()?);
            }
        });
        let disturbed = stream::unfold(Some((lines.boxed(), self, call)), |state| async move {
            let (mut lines, this, call) = state?;
            let line = lines.next().await?;
            let mut held = this.held.subscribe();
            let is_held = held.borrow().as_ref().is_some_and(|plural| call.is_for(plural));
            if is_held && line.starts_with(br#"{"type":"DELETED""#) {
                tally("deletions behind a held watch", 1);
                held.wait_for(Option::is_none).await.ok()?;
            }
            let mut dice = this.dice.throw(&format!("an event of {}", call.describe()));
            match dice.u8(..ODDS) {
                0 => {
                    this.note("stale watch");
                    sleep(Duration::from_millis(dice.u64(500..8000))).await;
                }
                1 => {
                    this.note("dropped watch");
                    return Some((Err("dropped"), None));
                }
                2 => {
                    this.note("410 Gone");
                    let gone = serde_json::json!({"type": "ERROR", "object": failure(410, "Expired")});
                    return Some((Ok(format!("{gone}\n").into()), None));
                }
                _ => {}
            }
            Some((Ok::<Bytes, _>(line), Some((lines, this, call))))
        });
        Body::from_stream(disturbed)
    }
}
