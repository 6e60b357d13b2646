//! The forum fix for `plain`: a grounded character is pressed down.

use super::plain::Plain;
use crate::locomotion::spec::LocomotionSpec;

pub(crate) fn spec() -> LocomotionSpec {
    LocomotionSpec::new(
        "stick",
        "The same, but it resets to sim.stick_speed downward",
        |settings| Plain { stick_speed: settings.sim.stick_speed },
    )
}
