//! How little travels between slabs, and that none of it is changed on the way.

use exhibit_config::NodeId;
use proptest::prelude::*;
use tank::{Borders, Compressed, Leaves, Ownership, State};

use crate::same_tank::divided;
use crate::{exhibit, slab};

fn over_a_link(records: &[[u32; 3]]) -> Vec<u8> {
    postcard::to_stdvec(&Compressed::of(records)).unwrap()
}

#[test]
fn compressed_records_come_back_to_the_bit_whichever_bits_differ() {
    let masks = (any::<u32>(), 0..33_u32, 0..32_u32);
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let cases = ([masks.clone(), masks.clone(), masks], prop::collection::vec(any::<[u32; 3]>(), 0..400));
    let outcome = runner.run(&cases, |(masks, mut records)| {
        for (word, (shared, width, lowest)) in records.iter_mut().flat_map(|it| it.iter_mut().zip(masks)) {
            *word = shared ^ (*word & (((1_u64 << width) - 1) as u32).rotate_left(lowest));
        }
        let arrived: Compressed<[u32; 3]> = postcard::from_bytes(&over_a_link(&records)).unwrap();
        prop_assert_eq!(arrived.to_vec(), records);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn compressed_records_of_the_wrong_number_or_size_are_refused() {
    let mut bytes = over_a_link(&[[1, 2, 3], [4, 5, 600], [7, 8, 9]]);
    assert!(postcard::from_bytes::<Compressed<[u32; 2]>>(&bytes).is_err());
    assert!(postcard::from_bytes::<Compressed<[u32; 4]>>(&bytes).is_err());
    // The first byte is the count.
    bytes[0] = 100;
    assert!(postcard::from_bytes::<Compressed<[u32; 3]>>(&bytes).is_err());
}

#[test]
fn a_sight_margin_is_no_wider_than_the_eyes_reach_and_takes_under_24_bytes_a_creature() {
    let bundle = exhibit(
        "tank: {size: [6, 3, 3]}\npopulation: {a: {count: 27000, start: scattered}}
species: [{name: a, eyes: {range: 0.25}, goals: [{name: g, rules: [{name: r, steer: toward_centre}]}]}]",
    );
    let members = [NodeId(0), NodeId(1)].into_iter().collect();
    let halves = |_| Ownership::slabs(Leaves::of(&bundle.tank), members, &Borders::default());
    let (opening, mut sent) = (State::opening(&bundle), Vec::new());
    let in_sight = opening.creatures.iter().filter(|one| one.seen.position.x.abs() < 0.25).count();
    let parts = divided(opening.clone(), 2, halves, |margin| {
        sent.push([margin.creatures(), postcard::to_stdvec(margin).unwrap().len()])
    });
    // Of the second tick. Whole blocks would be nearly twice as many.
    let [creatures, bytes] = [0, 1].map(|figure| sent[2][figure] + sent[3][figure]);
    assert!(creatures.abs_diff(in_sight) < in_sight / 20, "{creatures} of {in_sight}");
    assert!(bytes < 24 * creatures, "{bytes} bytes for {creatures}");

    let mut whole = slab(opening);
    (0..2).for_each(|_| whole.step(&[]));
    assert_eq!(parts.hash(), whole.hash());
}
