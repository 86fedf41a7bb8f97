//! Asks for memory before it is needed. A large tank does not fit in the caches, and the processor does not see
//! these reads coming.

const CACHE_LINE: usize = 64;

/// Starts to fetch some values. It changes nothing but the speed.
#[inline(always)]
pub(crate) fn prefetch<T>(values: &[T]) {
    for offset in (0..size_of_val(values)).step_by(CACHE_LINE) {
        fetch_line(values.as_ptr().cast::<i8>().wrapping_add(offset));
    }
}

/// Starts to fetch the value in a slot, if there is one.
#[inline(always)]
pub(crate) fn prefetch_slot<T>(values: &[T], slot: usize) {
    if let Some(value) = values.get(slot) {
        let first = std::ptr::from_ref(value).cast::<i8>();
        fetch_line(first);
        fetch_line(first.wrapping_add(size_of::<T>() - 1));
    }
}

#[inline(always)]
fn fetch_line(_address: *const i8) {
    // SAFETY: every x86-64 has this instruction, and it cannot fault, whatever the address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(_address)
    }
}
