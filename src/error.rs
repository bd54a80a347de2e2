//! The ways in which a question goes unanswered.

/// Why there is no answer. The message names the cause and the fix, in the user's words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A flag, name, number or file is wrong, or past a limit.
    #[error("{0}")]
    Input(String),
    /// The rules forbid all that was asked.
    #[error("{0}")]
    Forbidden(String),
    /// Output could not be written.
    #[error("{0}")]
    Output(String),
    /// Whoever was reading the output stopped, as `head` does.
    #[error("the output was closed")]
    Closed,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns early with an [`Error::Input`].
macro_rules! bad_input {
    ($($message:tt)*) => {
        return Err($crate::error::Error::Input(format!($($message)*)).into())
    };
}
pub(crate) use bad_input;
