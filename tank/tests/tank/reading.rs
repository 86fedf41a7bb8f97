//! The reading of what a species is doing, on crowds laid out so that the answer is known.

use glam::Vec3;
use models::{Bounds, SpeciesId};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use tank::measures::{Formation, SchoolOrder, Turning};
use tank::{Creature, CreatureId, State, VisibleState, World};

use crate::{exhibit, slab};

const LENGTH_M: f32 = 0.062;

struct Crowd {
    world: World,
    fish: Vec<VisibleState>,
    random: TestRng,
}

impl Crowd {
    fn in_tank(size: [f32; 3]) -> Self {
        let yaml = format!("tank: {{size: {size:?}}}\npopulation: {{sardine: 1}}");
        let random = TestRng::deterministic_rng(RngAlgorithm::XorShift);
        Self { world: World::opening(&exhibit(&yaml)), fish: Vec::new(), random }
    }

    fn in_cube(&mut self) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.random.random_range(-1.0..1.0)))
    }

    fn in_ball(&mut self) -> Vec3 {
        std::iter::repeat_with(|| self.in_cube()).find(|at| at.length() < 1.0).unwrap()
    }

    /// Adds a fish whose heading is some way off the one given, or any at all if that is zero.
    fn add(&mut self, position: Vec3, heading: Vec3) {
        let mut one = Creature::BLANK.seen;
        (one.position, one.heading) = (position, (heading + 0.4 * self.in_ball()).normalize());
        (one.id, one.speed) = (CreatureId(self.fish.len() as u32), 0.3);
        self.fish.push(one);
    }

    /// Adds a flattened ball of fish a body length apart, at a share of the tank's width. `heading` is given each
    /// fish's offset from the centre.
    fn group(mut self, count: usize, across: f32, heading: impl Fn(Vec3) -> Vec3) -> Self {
        let tank = self.world.tank;
        let centre = tank.centre().with_x(tank.min.x + across * tank.size().x);
        for _ in 0..count {
            let offset = self.in_ball() * Vec3::new(0.73, 0.45, 0.73) * LENGTH_M * (count as f32).cbrt();
            self.add(centre + offset, heading(offset));
        }
        self
    }

    fn strewn(mut self, count: usize, over: Bounds) -> Self {
        for _ in 0..count {
            let position = over.centre() + self.in_cube() * over.size() / 2.0;
            self.add(position, Vec3::ZERO);
        }
        self
    }

    fn read(&self) -> SchoolOrder {
        SchoolOrder::of(&self.fish, SpeciesId(0), &self.world)
    }
}

fn one_way(_: Vec3) -> Vec3 {
    Vec3::X
}

fn any_way(_: Vec3) -> Vec3 {
    Vec3::ZERO
}

/// Anticlockwise from above: to the right at the glass, and to the left at the back.
fn circling(offset: Vec3) -> Vec3 {
    Vec3::new(offset.z, 0.0, -offset.x).normalize()
}

#[test]
fn each_formation_is_named_from_100_fish_to_100_000_in_a_small_tank_and_a_large_one() {
    let (small, usual, large) = ([2.0, 1.0, 1.0], [7.0, 2.3, 3.4], [40.0, 8.0, 20.0]);
    for (count, sizes) in [
        (100, &[small, usual, large][..]),
        (1000, &[small, usual, large]),
        (10_000, &[usual, large]),
        (100_000, &[[8.0, 3.0, 5.0], large]),
    ] {
        for &size in sizes {
            let tank = Bounds::of_tank(size.into());
            let grouped = |heading| Crowd::in_tank(size).group(count, 0.5, heading);
            // Fish that keep off the walls and to one depth are still all over the tank.
            let half = tank.size() * Vec3::new(0.43, 0.1, 0.38);
            let sheet = Bounds { min: tank.centre() - half, max: tank.centre() + half };
            for (crowd, formation) in [
                (grouped(one_way as fn(Vec3) -> Vec3), Formation::School),
                (grouped(circling), Formation::Mill),
                (grouped(any_way), Formation::Swarm),
                (Crowd::in_tank(size).strewn(count, tank), Formation::Scatter),
                (Crowd::in_tank(size).strewn(count, sheet), Formation::Scatter),
            ] {
                let order = crowd.read();
                assert_eq!(order.emerging, formation, "{count} in {size:?}: {order:?}");
                let together = if formation == Formation::Scatter { 0.0..0.2 } else { 0.95..1.01 };
                assert!(together.contains(&order.together), "{count} in {size:?}: {order:?}");
            }
        }
    }
}

#[test]
fn each_of_several_groups_is_read_by_itself_with_its_place_and_its_sense_of_turning() {
    let crowd = (Crowd::in_tank([7.0, 2.3, 3.4]))
        .group(3000, 0.12, circling)
        .group(2500, 0.38, |offset| -circling(offset))
        .group(2000, 0.64, one_way)
        .group(1000, 0.88, any_way);
    // There are enough strays for a chain of them to run from each group to the next.
    let tank = crowd.world.tank;
    let mut crowd = crowd.strewn(1500, tank);
    let order = crowd.read();
    assert_eq!(order.emerging, Formation::Mill);
    assert!((order.milling - 0.55).abs() < 0.03 && (order.schooling - 0.2).abs() < 0.03, "{order:?}");
    for (group, (x, formation, turning)) in order.groups.iter().zip([
        (-2.66, Formation::Mill, Some(Turning::Anticlockwise)),
        (-0.84, Formation::Mill, Some(Turning::Clockwise)),
        (0.98, Formation::School, None),
        (2.66, Formation::Swarm, None),
    ]) {
        assert!(group.centre.distance(Vec3::new(x, 1.15, -1.7)) < 0.05, "{group:?}");
        assert_eq!((group.formation, group.turning), (formation, turning));
    }
    assert!((order.swarming - 0.1).abs() < 0.03, "{order:?}");
    crowd.fish.reverse();
    assert_eq!(crowd.read(), order);
}

#[test]
fn several_swarms_are_swarms_and_schools_that_pass_each_other_are_schools() {
    let four = |heading: fn(f32, Vec3) -> Vec3| {
        let add = |crowd: Crowd, across| crowd.group(2400, across, |offset| heading(across, offset));
        let order = [0.12, 0.38, 0.62, 0.88].into_iter().fold(Crowd::in_tank([7.0, 2.3, 3.4]), add).read();
        (order.emerging, order.group_count)
    };
    assert_eq!(four(|_, _| Vec3::ZERO), (Formation::Swarm, 4));
    assert_eq!(four(|across, _| Vec3::Z * (across - 0.5).signum()), (Formation::School, 4));
}

#[test]
fn a_school_that_doubles_back_is_no_mill_until_its_head_meets_its_tail() {
    for (degrees, formation) in [(280.0_f32, Formation::School), (360.0, Formation::Mill)] {
        let mut crowd = Crowd::in_tank([7.0, 2.3, 3.4]);
        for n in 0..5000 {
            let (sin, cos) = (degrees * n as f32 / 5000.0).to_radians().sin_cos();
            let offset = Vec3::new(cos, 0.0, sin) + 0.2 * crowd.in_ball();
            crowd.add(crowd.world.tank.centre() + offset, circling(offset));
        }
        let order = crowd.read();
        assert!(order.polarisation < 0.35 && order.rotation > 0.65, "{order:?}");
        assert_eq!((order.emerging, order.group_count), (formation, 1));
    }
}

#[test]
fn a_group_that_lies_across_the_wrap_is_one_group() {
    for (heading, formation) in [(circling as fn(Vec3) -> Vec3, Formation::Mill), (any_way, Formation::Swarm)]
    {
        let mut crowd = Crowd::in_tank([7.0, 2.3, 3.4]).group(2000, 0.99, heading);
        crowd.world.wraps = true;
        crowd.fish.iter_mut().for_each(|one| one.position = crowd.world.in_water(one.position));
        let order = crowd.read();
        assert_eq!((order.emerging, order.group_count, order.together), (formation, 1, 1.0));
        assert!(order.groups[0].centre.distance(Vec3::new(3.43, 1.15, -1.7)) < 0.05, "{order:?}");
    }
}

#[test]
fn fish_strewn_all_round_a_room_are_scattered() {
    for name in ["corner", "cave", "column", "dome"] {
        let world = World::opening(&exhibit_config::load(Some(name.as_ref())).unwrap());
        let (sardine, tank) = (SpeciesId::named("sardine", &world.species).unwrap(), world.tank);
        let mut crowd = Crowd::in_tank([1.0; 3]).strewn(40_000, tank);
        crowd.fish.retain(|one| !world.is_dry(one.position));
        assert_eq!(SchoolOrder::of(&crowd.fish, sardine, &world).emerging, Formation::Scatter, "{name}");
    }
}

#[test]
fn shells_are_still_and_a_lone_shark_makes_no_pattern() {
    let mut slab = slab(State::opening(&exhibit("population: {shell: 70, shark: 1, sardine: 300}")));
    (0..60).for_each(|_| slab.step(&[]));
    let world = slab.world().clone();
    let orders = SchoolOrder::of_each_species(slab.into_visible(), &world);
    let named: Vec<_> = orders.iter().map(|(name, order)| (name.as_str(), order.emerging.name())).collect();
    assert_eq!(named, [("sardine", "school"), ("shark", "few"), ("shell", "still")]);
    assert_eq!((orders["shell"].together, orders["shell"].polarisation), (0.0, 0.0));
}

#[test]
fn couzins_four_states_are_named_nearly_all_the_time() {
    for (name, formation) in [
        ("swarm", Formation::Swarm),
        ("torus", Formation::Mill),
        ("dynamic", Formation::School),
        ("parallel", Formation::School),
    ] {
        let bundle = exhibit_config::load(Some(format!("couzin-{name}").as_ref())).unwrap();
        let mut slab = slab(State::opening(&bundle));
        (0..3000).for_each(|_| slab.step(&[]));
        let mut right = 0;
        for _ in 0..100 {
            (0..10).for_each(|_| slab.step(&[]));
            right += u32::from(SchoolOrder::in_state(&slab.state(), SpeciesId(0)).emerging == formation);
        }
        assert!(right >= 90, "{name}: {right} of 100");
    }
}
