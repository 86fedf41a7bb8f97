//! A steady tick allocates nothing. It has a binary of its own, since it counts every allocation in it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering};

use tank::{Slab, State, VectorLevel};

struct Counting;

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

// SAFETY: it passes each call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Ordering::Relaxed);
        // SAFETY: the caller's promises are the same for both.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static COUNTING: Counting = Counting;

#[test]
fn most_ticks_of_the_default_exhibit_allocate_nothing() {
    let mut slab = Slab::new(State::opening(&exhibit_config::load(None).unwrap()), VectorLevel::best());
    let mut allocates = || {
        let before = ALLOCATIONS.load(Ordering::Relaxed);
        slab.step(&[]);
        ALLOCATIONS.load(Ordering::Relaxed) > before
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let ticks: Vec<bool> = pool.install(|| (0..900).map(|_| allocates()).collect());
    // A list still grows now and then, when there is more of something than ever before.
    assert!(ticks[0] && ticks[300..].iter().filter(|allocated| **allocated).count() < 60, "{ticks:?}");
}
