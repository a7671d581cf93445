//! Which registers are in use. That depends on the order of operations alone, never on a value.

use std::cell::RefCell;

#[derive(Default)]
pub(super) struct Pool(RefCell<Counts>);

#[derive(Default)]
struct Counts {
    handles: Vec<u32>,
    /// The latest comes back first, while it is still in the cache.
    free: Vec<usize>,
}

/// A register that is not written again while a handle to it lives.
pub(crate) struct Loose<'a> {
    pub(super) register: usize,
    pool: &'a Pool,
}

impl Pool {
    #[inline]
    pub(super) fn take(&self) -> Loose<'_> {
        let Counts { handles, free } = &mut *self.0.borrow_mut();
        let register = free.pop().unwrap_or_else(|| {
            handles.push(0);
            handles.len() - 1
        });
        handles[register] = 1;
        Loose { register, pool: self }
    }
}

impl Clone for Loose<'_> {
    #[inline]
    fn clone(&self) -> Self {
        self.pool.0.borrow_mut().handles[self.register] += 1;
        Self { register: self.register, pool: self.pool }
    }
}

impl Drop for Loose<'_> {
    #[inline]
    fn drop(&mut self) {
        let Counts { handles, free } = &mut *self.pool.0.borrow_mut();
        handles[self.register] -= 1;
        if handles[self.register] == 0 {
            free.push(self.register);
        }
    }
}
