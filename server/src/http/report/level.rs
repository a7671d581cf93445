//! A gauge whose every rise is undone when its cause is dropped.

use prometheus_client::metrics::gauge::Gauge;

#[derive(Clone, Default)]
pub struct Level(pub(super) Gauge);

pub struct Raised {
    gauge: Gauge,
    amount: usize,
}

impl Level {
    pub fn get(&self) -> usize {
        self.0.get() as usize
    }

    pub fn raise(&self, amount: usize) -> Raised {
        let mut raised = Raised { gauge: self.0.clone(), amount: 0 };
        raised.set(amount);
        raised
    }
}

impl Raised {
    pub fn amount(&self) -> usize {
        self.amount
    }

    pub fn set(&mut self, amount: usize) {
        if amount != self.amount {
            self.gauge.inc_by(amount as i64 - self.amount as i64);
            self.amount = amount;
        }
    }
}

impl Drop for Raised {
    fn drop(&mut self) {
        self.set(0);
    }
}
