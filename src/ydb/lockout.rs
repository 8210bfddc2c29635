//! Rationing the logins that YDB refuses. By default, it locks an account at the fourth in a row, and forgets them an
//! hour after the last. A Storage and all its Databases share one account, so they share the count.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;

use super::client::Error;
use crate::engine::{Login, children::fingerprint, dial::DEADLINE};

const FORGOTTEN_AFTER: Duration = Duration::from_mins(61);
/// After the first refusal and the second. A cluster that is still starting may not know its users yet.
const PAUSES: [Duration; 2] = [Duration::from_mins(1), Duration::from_mins(5)];

static ACCOUNTS: Mutex<BTreeMap<String, Arc<Account>>> = Mutex::new(BTreeMap::new());

#[derive(Default)]
pub struct Account {
    record: Mutex<Record>,
    /// A changed Secret wakes every Database at once.
    turn: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Record {
    /// The fingerprint of the login that was answered last.
    login: String,
    answered: Option<Instant>,
    refusals: usize,
    generation: i64,
    is_edited: bool,
}

impl Account {
    /// `host` names the Storage.
    pub fn at(host: &str) -> Arc<Self> {
        let (mut accounts, now) = (ACCOUNTS.lock(), Instant::now());
        accounts.retain(|_, it| Arc::strong_count(it) > 1 || it.record.lock().is_within(FORGOTTEN_AFTER, now));
        accounts.entry(host.into()).or_default().clone()
    }

    /// An edit of the Storage earns another try, as the password may have been set in YDB since.
    pub fn note_generation(&self, generation: i64) {
        let mut record = self.record.lock();
        record.is_edited |= std::mem::replace(&mut record.generation, generation) != generation;
    }

    /// Runs `attempt`, unless YDB has refused this login too recently.
    pub async fn log_in<T>(&self, login: &Login, attempt: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
        let login = fingerprint(format!("{}\0{}", login.username, login.password).as_bytes());
        let _turn = if self.record.lock().has_accepted(&login) {
            None
        } else {
            Some(tokio::time::timeout(DEADLINE, self.turn.lock()).await.map_err(|_| Error::late())?)
        };
        if self.record.lock().holds_back(&login, Instant::now()) {
            return Err(Error::Denied);
        }
        let outcome = attempt.await;
        if matches!(outcome, Ok(_) | Err(Error::Denied)) {
            self.record.lock().note(login, outcome.is_ok(), Instant::now());
        }
        outcome
    }
}

impl Record {
    fn is_within(&self, span: Duration, now: Instant) -> bool {
        self.answered.is_some_and(|answered| now.saturating_duration_since(answered) < span)
    }

    fn has_accepted(&self, login: &str) -> bool {
        self.login == login && self.refusals == 0
    }

    fn holds_back(&self, login: &str, now: Instant) -> bool {
        let pause = self.refusals.checked_sub(1).map(|earlier| *PAUSES.get(earlier).unwrap_or(&FORGOTTEN_AFTER));
        self.login == login && !self.is_edited && pause.is_some_and(|pause| self.is_within(pause, now))
    }

    fn note(&mut self, login: String, is_accepted: bool, now: Instant) {
        let earlier = if self.is_within(FORGOTTEN_AFTER, now) { self.refusals } else { 0 };
        let refusals = if is_accepted { 0 } else { earlier.saturating_add(1) };
        *self = Self { login, answered: Some(now), refusals, generation: self.generation, is_edited: false };
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_wrong_password_is_sent_three_times_and_then_not_for_an_hour() {
        let (mut record, start, mut sent) = (Record::default(), Instant::now(), Vec::new());
        for minute in 0..140 {
            let now = start + Duration::from_mins(minute);
            if !record.holds_back("wrong", now) {
                record.note("wrong".into(), false, now);
                sent.push(minute);
            }
        }
        assert_eq!(sent, [0, 1, 6, 67, 68, 73, 134, 135]);
    }

    #[tokio::test]
    async fn many_objects_send_a_wrong_password_once_and_an_edit_or_another_password_goes_through() {
        let sent = &Cell::new(0);
        let log_in = |password: &'static str| async move {
            let attempt = async {
                sent.set(sent.get() + 1);
                tokio::task::yield_now().await;
                if password == "right" { Ok(()) } else { Err(Error::Denied) }
            };
            let login = Login { username: "root".into(), password: password.into() };
            Account::at("main").log_in(&login, attempt).await.is_ok()
        };
        assert_eq!(tokio::join!(log_in("wrong"), log_in("wrong"), log_in("wrong")), (false, false, false));
        assert_eq!(sent.get(), 1);
        for _ in 0..2 {
            Account::at("main").note_generation(2);
            assert_eq!((log_in("wrong").await, sent.get()), (false, 2));
        }
        assert_eq!((log_in("right").await, log_in("right").await, sent.get()), (true, true, 4));
    }
}
