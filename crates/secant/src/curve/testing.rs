//! Curves that only the tests may make.

use secant_arith::Cpu;

use super::{Curve, Domain, Origin, validate};
use crate::ParameterError;
use secant_group::{Budget, Coordinates, Parameters};

impl Curve {
    /// An unnamed curve from sound parameters, which may be too small for the builder.
    pub(crate) fn unchecked(parameters: Parameters, generator: &Coordinates) -> Self {
        let origin = Origin::unnamed(generator, None, false);
        Self::assemble(Domain::new(parameters, Cpu::PORTABLE), origin, Budget::Earned)
    }

    /// The same curve on other backends, as yet unused.
    pub(crate) fn on(&self, cpu: Cpu) -> Self {
        let domain = Domain::new(*self.domain().parameters, cpu);
        Self::assemble(domain, self.0.origin.clone(), Budget::Earned)
    }

    /// The same curve as yet unused, and so without the tables that use earns.
    pub(crate) fn unused(&self) -> Self {
        Self::assemble(self.0.domain.clone(), self.0.origin.clone(), Budget::Earned)
    }

    /// Runs the checks that the builder skips for the catalogue. The result has the cofactor that
    /// they imply.
    pub(crate) fn validated(&self, cpu: Cpu) -> Result<Self, ParameterError> {
        let domain = validate::domain_vartime(*self.domain().parameters, cpu)?;
        let (group, g) = (&domain.group, self.generator_coordinates());
        let is_sound = group.contains(g) & group.has_order_n(g);
        // The verdict on a base point is public.
        validate::require(is_sound.declassify(), ParameterError::GeneratorOrder)?;
        Ok(Self::assemble(domain.clone(), Origin::unnamed(g, None, false), Budget::Earned))
    }
}
