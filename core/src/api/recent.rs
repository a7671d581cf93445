//! What the last few requests have prepared, for the next that asks for the same.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use isoscope_algebra::error::Result;

const MAX_ENTRIES: usize = 8;

/// A small cache, with the latest entry first. Its lock is never waited for, so one that was held when the process
/// forked does no harm.
pub(super) struct Recent<K, V>(Mutex<VecDeque<(K, Arc<V>)>>);

impl<K: PartialEq + Clone, V> Recent<K, V> {
    pub(super) const fn new() -> Self {
        Self(Mutex::new(VecDeque::new()))
    }

    pub(super) fn get_or_make(&self, key: &K, make: impl FnOnce() -> Result<V>) -> Result<Arc<V>> {
        let find = |entries: &VecDeque<(K, Arc<V>)>| entries.iter().position(|(known, _)| known == key);
        if let Ok(mut entries) = self.0.try_lock()
            && let Some(index) = find(&entries)
        {
            entries.make_contiguous()[..=index].rotate_right(1);
            return Ok(Arc::clone(&entries[0].1));
        }
        let value = Arc::new(make()?);
        if let Ok(mut entries) = self.0.try_lock()
            && find(&entries).is_none()
        {
            entries.truncate(MAX_ENTRIES - 1);
            entries.push_front((key.clone(), Arc::clone(&value)));
        }
        Ok(value)
    }
}
