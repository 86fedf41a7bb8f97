//! Checks a body's numbers.

use super::Body;
use crate::{Faults, KeyPath};

impl Body {
    pub(crate) fn check(&self, at: &KeyPath, faults: &mut Faults) {
        faults.within(at.key("length"), self.length, 0.001..=100.0);
        faults.within(at.key("variety"), self.variety, 0.0..=0.5);
        self.check_movement(at, faults);
        if let Some(sculpt) = &self.sculpt {
            sculpt.check(self, &at.key("sculpt"), faults);
        }
        let (profile, path) = (&self.profile, at.key("profile"));
        faults.within(path.key("trunk"), profile.trunk, 0.05..=1.0);
        for (key, list, least) in
            [("height", &profile.height, 0.0), ("width", &profile.width, 0.0), ("rise", &profile.rise, -1.0)]
        {
            if !(1..=64).contains(&list.len()) {
                faults.add(path.key(key), "needs from 1 to 64 numbers");
            }
            faults.all_within(path.key(key), list, least..=2.0);
        }

        let (fins, path) = (&self.fins, at.key("fins"));
        if let Some(tail) = fins.caudal {
            faults.all_within(path.key("caudal"), &[tail.upper, tail.lower], 0.0..=1.0);
            faults.within(path.key("caudal").key("fork"), tail.fork, -1.0..=1.0);
        }
        let named = [
            ("dorsal", fins.dorsal),
            ("adipose", fins.adipose),
            ("anal", fins.anal),
            ("pelvic", fins.pelvic),
            ("pectoral", fins.pectoral),
        ];
        for (key, fin) in named.into_iter().filter_map(|(key, fin)| Some((key, fin?))) {
            faults.all_within(path.key(key), &[fin.at, fin.base, fin.reach], 0.0..=1.0);
            faults.all_within(path.key(key), &[fin.sweep, fin.fullness], -1.0..=1.0);
        }
        if let Some(eye) = self.eye {
            faults.all_within(at.key("eye"), &[eye.at[0], eye.at[1], eye.radius], -1.0..=1.0);
        }
        faults.at_most(at.key("limbs"), self.limbs.len(), 16, "limbs");
        for (i, limb) in self.limbs.iter().enumerate() {
            let path = at.key("limbs").index(i);
            faults.all_within(path.key("points"), limb.points.as_flattened(), -5.0..=5.0);
            faults.all_within(path.key("radius"), &limb.radius, 0.0..=0.15);
            faults.within(path.key("count"), limb.count, 1..=32);
        }

        let (skin, path) = (&self.skin, at.key("skin"));
        for (key, share) in [
            ("shine", skin.shine),
            ("opacity", skin.opacity),
            ("fin_opacity", skin.fin_opacity),
            ("scales", self.scales()),
            ("wetness", skin.wetness),
            ("iridescence", skin.iridescence.unwrap_or(0.0)),
            ("fin_rays", skin.fin_rays),
        ] {
            faults.within(path.key(key), share, 0.0..=1.0);
        }
        faults.within(path.key("scale_size"), skin.scale_size, 0.002..=0.2);
        faults.at_most(path.key("marks"), skin.marks.len(), 16, "sets of marks");
        for (i, marks) in skin.marks.iter().enumerate() {
            marks.check(&path.key("marks").index(i), faults);
        }
        faults.at_most(path.key("brushwork"), skin.brushwork.len(), 32, "lines and areas");
        for (i, work) in skin.brushwork.iter().enumerate() {
            work.check(&path.key("brushwork").index(i), faults);
        }
        faults.within(at.key("mesh_turn"), self.mesh_turn, -360.0..=360.0);
        if self.mesh_forward.zip(self.mesh_up).is_some_and(|(forward, up)| !forward.is_across(up)) {
            faults.add(at.key("mesh_up"), "must be along another axis than `mesh_forward`");
        }
        if self.mesh.is_some() && self.picture.is_some() {
            faults.add(at.key("picture"), "a body has a `picture` or a `mesh`, not both");
        }
    }
}
