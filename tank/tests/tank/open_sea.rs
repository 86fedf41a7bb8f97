//! The bait ball of the open sea.

use tank::measures::{Formation, SchoolOrder, living};

use crate::scene::{RunningTank, Scene, id_of};

fn order(play: &RunningTank) -> SchoolOrder {
    let anchovy = id_of(play.0.world(), "anchovy");
    SchoolOrder::of(&living(&play.0, anchovy), anchovy, play.0.world())
}

#[test]
fn scattered_anchovies_gather_into_one_wheeling_ball_with_no_rule_that_names_a_place() {
    let scene = Scene::new(
        "ticks_per_second: 30\ntank: {size: [20, 10, 14]}\npopulation: {anchovy: {count: 2500, start: scattered}}",
    );
    let (with, without) = (
        order(&scene.play().after(40.0)),
        order(&scene.play_without("anchovy", &["wheel", "press_in"]).after(40.0)),
    );
    assert!(with.emerging == Formation::Mill && with.groups[0].count > 2400, "{with:?}");
    assert!(without.emerging != Formation::Mill, "{without:?}");
}
