//! A key's typed value, which an answer can get only by leaving the key in its trace.

use std::sync::Arc;

use super::key_in_force::Key;
use super::keys::FromKeyValue;
use super::trace::Trace;

/// The value of one key as a `T`, with the key that it came from.
#[derive(Clone, Debug)]
pub struct TracedValue<T> {
    value: T,
    pub key: Arc<Key>,
}

impl<T> TracedValue<T> {
    pub fn new(key: Arc<Key>) -> TracedValue<T>
    where
        T: FromKeyValue,
    {
        TracedValue {
            value: T::from_value(&key.value),
            key,
        }
    }

    /// Reads the value, and records that it decides the answer.
    #[inline]
    pub fn read(&self, trace: &mut Trace) -> &T {
        self.read_if(trace, |_| true)
    }

    /// Reads a bound or a condition. The key is always recorded as read, but as deciding the
    /// answer only if `decides` holds for its value.
    #[inline]
    pub fn read_if(&self, trace: &mut Trace, decides: impl FnOnce(&T) -> bool) -> &T {
        trace.record(&self.key, decides(&self.value));
        &self.value
    }

    /// Reads the value and records nothing. This is for checking or describing a rulebook, or for
    /// choosing what to ask of it, and never for an answer.
    pub fn peek(&self) -> &T {
        &self.value
    }
}
