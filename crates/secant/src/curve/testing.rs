//! Curves that only the tests may make.

use secant_arith::Cpu;

use super::{Curve, Domain, validate};
use crate::ParameterError;
use secant_group::{Coordinates, Parameters};

impl Curve {
    /// An unnamed curve from sound parameters, which may be too small for the builder.
    pub(crate) fn unchecked(parameters: Parameters, generator: &Coordinates) -> Self {
        Self::assemble(Domain::new(parameters, Cpu::PORTABLE), generator, None, None)
    }

    /// The same curve on other backends, as yet unused.
    pub(crate) fn on(&self, cpu: Cpu) -> Self {
        let domain = Domain::new(self.domain().parameters, cpu);
        Self::assemble(domain, &self.0.generator, self.0.seed.clone(), self.0.entry)
    }

    /// The same curve as yet unused, and so without the tables that use earns.
    pub(crate) fn unused(&self) -> Self {
        Self::assemble(self.0.domain.clone(), &self.0.generator, self.0.seed.clone(), self.0.entry)
    }

    /// Runs the checks that the builder skips for the catalogue. The result has the cofactor that
    /// they imply.
    pub(crate) fn validated(&self, cpu: Cpu) -> Result<Self, ParameterError> {
        let domain = validate::domain_vartime(self.domain().parameters, cpu)?;
        let (group, g) = (&domain.group, &self.0.generator);
        let is_sound = group.contains(g) & group.has_order_n(g);
        // The verdict on a base point is public.
        validate::require(is_sound.declassify(), ParameterError::GeneratorOrder)?;
        Ok(Self::assemble(domain, g, None, None))
    }
}
