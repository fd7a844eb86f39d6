//! Why the lab refuses a request.

/// A result whose error is the lab's.
pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why the lab refuses a request.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Error {
    /// No algorithm of this kind has the id.
    #[error("{id:?} is not a {kind}: choose from {}", known.join(", "))]
    Unknown {
        /// What was asked for, such as "prime-field multiplication".
        kind: &'static str,
        /// What was given.
        id: String,
        /// The ids of that kind.
        known: Vec<&'static str>,
    },
    /// The algorithm exists, but not for this field, curve or combination.
    #[error("{id} does not apply: {reason}")]
    DoesNotApply {
        /// The algorithm.
        id: String,
        /// What it needs.
        reason: String,
    },
    /// A parameter or an operand is not what it must be.
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    /// An [`Error::DoesNotApply`].
    pub(crate) fn does_not_apply(id: &str, reason: impl Into<String>) -> Self {
        Self::DoesNotApply { id: id.into(), reason: reason.into() }
    }

    /// What the product said.
    pub(crate) fn refused(error: secant::Error) -> Self {
        Self::Invalid(error.to_string())
    }
}
