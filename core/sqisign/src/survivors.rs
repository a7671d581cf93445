//! What has become of the inputs on the lanes. One that fails goes on with meaningless values, which no other
//! lane sees, so that the rest need no branch.

use isoscope_algebra::field::{MAX_LANES, Mask};

pub(crate) struct Survivors<Flaw> {
    left: Mask,
    flaws: [Option<Flaw>; MAX_LANES],
}

impl<Flaw: Copy> Survivors<Flaw> {
    /// The inputs are in the first lanes.
    pub(crate) fn new(inputs: usize) -> Self {
        Self { left: Mask::first(inputs), flaws: [None; _] }
    }

    /// An input keeps its first flaw. This gives `None` once no input is left, so that `?` ends the work.
    #[must_use]
    pub(crate) fn refuse(&mut self, lanes: Mask, flaw: impl Into<Flaw>) -> Option<()> {
        let flaw = Some(flaw.into());
        (lanes & self.left).lanes().for_each(|lane| self.flaws[lane] = flaw);
        self.left = self.left - lanes;
        (!self.left.is_empty()).then_some(())
    }

    /// Refuses every lane but these.
    #[must_use]
    pub(crate) fn require(&mut self, lanes: Mask, flaw: impl Into<Flaw>) -> Option<()> {
        self.refuse(self.left - lanes, flaw)
    }

    pub(crate) fn are_all_left(&self) -> bool {
        self.flaws.iter().all(Option::is_none)
    }

    pub(crate) fn flaw(&self, lane: usize) -> Option<Flaw> {
        self.flaws[lane]
    }
}
