//! Who is asking, and whether they may.

mod address;
mod rate;
mod tokens;

use std::net::IpAddr;
use std::sync::Arc;

use axum::http::{HeaderMap, StatusCode};
use ipnet::IpNet;

pub use rate::Bill;
use rate::{Account, Limiter};
pub use tokens::Tokens;

use super::Settings;
use super::problem::Problem;

pub struct Access {
    tokens: Option<Tokens>,
    proxies: Vec<IpNet>,
    limiter: Option<Arc<Limiter>>,
}

#[derive(Clone, Copy)]
pub struct Client {
    pub address: IpAddr,
    /// Which of the tokens it holds, from 1.
    pub token: Option<usize>,
}

impl Access {
    pub fn new(settings: &Settings, tokens: Option<Tokens>) -> Self {
        let limiter = settings.rate_limit.map(|rate| Limiter::new(rate).into());
        Self { tokens, proxies: settings.trusted_proxies.clone(), limiter }
    }

    pub fn identify(&self, peer: IpAddr, headers: &HeaderMap) -> Client {
        let token = self.tokens.as_ref().and_then(|tokens| tokens.find(headers));
        Client { address: address::of_client(peer, headers, &self.proxies), token }
    }

    pub fn authorize(&self, client: Client) -> Result<(), Problem> {
        if self.tokens.is_some() && client.token.is_none() {
            let detail = "the token is missing or unknown; send one as \"Authorization: Bearer TOKEN\"";
            return Err(Problem::new(StatusCode::UNAUTHORIZED, "unauthorized", detail));
        }
        Ok(())
    }

    pub fn admit(&self, client: Client) -> Result<(), Problem> {
        self.authorize(client)?;
        self.limiter.as_ref().map_or(Ok(()), |limiter| limiter.check(Account::of(client)))
    }

    pub fn bill(&self, client: Client) -> Bill {
        Bill::new(self.limiter.clone(), Account::of(client))
    }
}
