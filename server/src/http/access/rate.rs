//! A rate limit in seconds of computing: the generic cell rate algorithm, with debts.
//!
//! A request is let in while its client has anything left, and may overdraw. So one that costs more
//! than a minute's allowance is still possible, and is waited off afterwards.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::http::StatusCode;

use super::Client;
use crate::http::problem::Problem;

/// An idle client saves up the allowance of this many seconds.
const WINDOW: f64 = 60.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Account {
    Token(usize),
    Network(IpAddr),
}

impl Account {
    pub fn of(client: Client) -> Self {
        match (client.token, client.address) {
            (Some(number), _) => Self::Token(number),
            // One subscriber has a whole /64.
            (None, IpAddr::V6(address)) => {
                Self::Network(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into())
            }
            (None, address) => Self::Network(address),
        }
    }
}

pub struct Limiter {
    /// Seconds of computing in a `WINDOW`.
    rate: f64,
    started: Instant,
    ledger: Mutex<Ledger>,
}

#[derive(Default)]
struct Ledger {
    /// When each account will have its whole allowance again, in seconds from the start.
    cleared_at: HashMap<Account, f64>,
    sweep_at: usize,
}

impl Ledger {
    fn entry(&mut self, account: Account, now: f64) -> &mut f64 {
        // A cleared account is as good as none, so the ledger is bounded by the work that is done.
        if self.cleared_at.len() >= self.sweep_at {
            self.cleared_at.retain(|_, cleared_at| *cleared_at > now);
            self.sweep_at = 2 * self.cleared_at.len() + 1024;
        }
        let cleared_at = self.cleared_at.entry(account).or_default();
        *cleared_at = cleared_at.max(now);
        cleared_at
    }
}

impl Limiter {
    pub fn new(rate: f64) -> Self {
        Self { rate, started: Instant::now(), ledger: Mutex::default() }
    }

    pub fn check(&self, account: Account) -> Result<(), Problem> {
        let (ledger, now) = self.open();
        self.refuse_if_overdrawn(ledger.cleared_at.get(&account).map_or(0.0, |cleared_at| cleared_at - now))
    }

    fn open(&self) -> (MutexGuard<'_, Ledger>, f64) {
        (self.ledger.lock().unwrap_or_else(PoisonError::into_inner), self.started.elapsed().as_secs_f64())
    }

    fn refuse_if_overdrawn(&self, owed: f64) -> Result<(), Problem> {
        if owed < WINDOW {
            return Ok(());
        }
        let (rate, wait) = (self.rate, (owed - WINDOW + 1.0) as u32);
        let detail =
            format!("you have used your {rate} s of computing time per minute; try again in {wait} s");
        Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, "rate_limited", detail).retry_after(wait))
    }

    /// One step with the check, so that requests which come together cannot all overdraw.
    fn charge(&self, account: Account, cost: Duration) -> Result<(), Problem> {
        let (mut ledger, now) = self.open();
        let cleared_at = ledger.entry(account, now);
        self.refuse_if_overdrawn(*cleared_at - now)?;
        *cleared_at += self.time_to_earn(cost);
        Ok(())
    }

    fn settle(&self, account: Account, reserved: Duration, spent: Duration) {
        let (mut ledger, now) = self.open();
        *ledger.entry(account, now) += self.time_to_earn(spent) - self.time_to_earn(reserved);
    }

    fn time_to_earn(&self, cost: Duration) -> f64 {
        cost.as_secs_f64() * WINDOW / self.rate
    }
}

/// One request's charges. Its estimate is held while it runs, and in the end it pays what it spent.
pub struct Bill {
    limiter: Option<Arc<Limiter>>,
    account: Account,
    reserved: Duration,
    spent: Duration,
}

impl Bill {
    pub(super) fn new(limiter: Option<Arc<Limiter>>, account: Account) -> Self {
        Self { limiter, account, reserved: Duration::ZERO, spent: Duration::ZERO }
    }

    pub fn reserve(&mut self, estimate: Duration) -> Result<(), Problem> {
        if let Some(limiter) = &self.limiter {
            limiter.charge(self.account, estimate)?;
        }
        self.reserved = estimate;
        Ok(())
    }

    /// For a running job that has found more to do. It is not refused now, but its client's next request may be.
    /// Gives the time that was added.
    pub fn raise_to(&mut self, estimate: Duration) -> Duration {
        let more = estimate.saturating_sub(self.reserved);
        if let Some(limiter) = &self.limiter {
            limiter.settle(self.account, Duration::ZERO, more);
        }
        self.reserved += more;
        more
    }

    /// Processor time, whatever the estimate was.
    pub fn spend(&mut self, time: Duration) {
        self.spent += time;
    }
}

impl Drop for Bill {
    fn drop(&mut self) {
        if let Some(limiter) = &self.limiter {
            limiter.settle(self.account, self.reserved, self.spent);
        }
    }
}

#[cfg(test)]
mod tests {
    use axum::response::IntoResponse;

    use super::*;

    fn account(address: &str) -> Account {
        Account::of(Client { address: address.parse().unwrap(), token: None })
    }

    #[test]
    fn an_overdraft_is_waited_off_and_what_was_not_spent_comes_back() {
        let (limiter, one) = (Arc::new(Limiter::new(0.1)), account("2001:db8::1"));
        let mut bill = Bill::new(Some(Arc::clone(&limiter)), one);
        bill.reserve(Duration::from_secs(10)).unwrap();
        // Ten seconds take 6,000 to earn, of which 60 were saved up.
        let refusal = limiter.check(account("2001:db8::2")).unwrap_err().into_response();
        let wait: u64 = refusal.headers()["retry-after"].to_str().unwrap().parse().unwrap();
        assert!(refusal.status() == 429 && (5900..=5940).contains(&wait), "{wait}");
        assert!(limiter.check(account("2001:db8:0:1::1")).is_ok());
        bill.spend(Duration::from_millis(50));
        drop(bill);
        assert!(limiter.charge(one, Duration::from_secs(1)).is_ok());
        assert!(limiter.charge(one, Duration::ZERO).is_err());
    }

    #[test]
    fn work_past_its_estimate_is_charged_in_full() {
        let limiter = Arc::new(Limiter::new(2.0));
        let mut bill = Bill::new(Some(Arc::clone(&limiter)), Account::Token(1));
        bill.reserve(Duration::from_millis(100)).unwrap();
        bill.spend(Duration::from_secs(5));
        drop(bill);
        assert!(limiter.check(Account::Token(1)).is_err());
    }

    #[test]
    fn cleared_accounts_are_forgotten_and_debtors_are_not() {
        let limiter = Limiter::new(1.0);
        limiter.charge(Account::Token(0), Duration::from_secs(1000)).unwrap();
        (1..100_000).for_each(|number| limiter.charge(Account::Token(number), Duration::ZERO).unwrap());
        assert!(limiter.open().0.cleared_at.len() < 2000 && limiter.check(Account::Token(0)).is_err());
    }
}
