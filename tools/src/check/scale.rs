//! Species whose bodies do not suit their own rules, or the tank.

use exhibit_config::Bundle;

pub(super) fn warnings(bundle: &Bundle) -> Vec<String> {
    let (tank_m, mut warnings) = (bundle.tank.size(), Vec::new());
    for species in &bundle.species {
        let (name, length_m, clauses) = (&species.name, species.body.length, species.out_of_scale());
        if !clauses.is_empty() {
            warnings.push(format!(
                "the {name} is {length_m} m long, but {}. To change a species' size, leave `body.length` as it was \
                 and add `resize: METRES`",
                clauses.join("; and ")
            ));
        }
        if species.swims() && length_m > tank_m.x.min(tank_m.z) {
            warnings.push(format!(
                "the {name} is {length_m} m long, and has no room to turn in the tank. Make it smaller with \
                 `resize: METRES`"
            ));
        }
    }
    warnings
}
