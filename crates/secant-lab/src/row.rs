//! A line of the inventory. Each module keeps its own.

/// An algorithm or a comparison that the papers give, cite or propose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    /// The name by which commands choose it.
    pub(crate) id: &'static str,
    /// What it is, in a line.
    pub(crate) what: &'static str,
    /// Where the papers have it.
    pub(crate) source: &'static str,
    /// Whether it is built.
    pub(crate) status: Status,
    /// The Cargo feature that it needs.
    pub(crate) feature: Option<&'static str>,
    /// Whether the papers only name or cite it, so that ours may differ from what they ran.
    pub(crate) is_reconstruction: bool,
    /// The row whose code it runs, and when the two are one algorithm.
    pub(crate) same_as: Option<(&'static str, &'static str)>,
}

/// Whether a row is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// It is.
    Built {
        /// The path of its code within the crate.
        function: &'static str,
    },
    /// It is not.
    NotBuilt {
        /// Why.
        reason: &'static str,
    },
}

impl Row {
    /// A row whose code is `function`.
    pub(crate) const fn built(
        id: &'static str,
        what: &'static str,
        source: &'static str,
        function: &'static str,
    ) -> Self {
        let status = Status::Built { function };
        Self { id, what, source, status, feature: None, is_reconstruction: false, same_as: None }
    }

    /// A row that has no code.
    pub(crate) const fn not_built(
        id: &'static str,
        what: &'static str,
        source: &'static str,
        reason: &'static str,
    ) -> Self {
        let status = Status::NotBuilt { reason };
        Self { id, what, source, status, feature: None, is_reconstruction: false, same_as: None }
    }

    /// Marks the row as a reconstruction.
    pub(crate) const fn reconstruction(self) -> Self {
        Self { is_reconstruction: true, ..self }
    }

    /// Marks the row as the algorithm `id` under another name.
    pub(crate) const fn same_as(self, id: &'static str, when: &'static str) -> Self {
        Self { same_as: Some((id, when)), ..self }
    }

    /// Marks the row as needing a Cargo feature.
    pub(crate) const fn with_feature(self, feature: &'static str) -> Self {
        Self { feature: Some(feature), ..self }
    }
}
