//! Assembly, nearly all of it empty, past which the optimiser knows nothing of a value. It is for x86-64 and Arm alone.
#![allow(unsafe_code)]

macro_rules! hide {
    ($value:ident, $($option:ident),*) => {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        // SAFETY: the assembly is empty, so the value is the one that came in.
        unsafe {
            std::arch::asm!("/* {} */", inout(reg) $value, options($($option,)* nostack, preserves_flags));
        }
    };
}

/// What it refers to is then read again, and not kept in registers that there is no room for.
#[inline(always)]
#[allow(unused_mut)]
pub(super) fn reloaded<T>(value: &T) -> &T {
    let mut pointer = std::ptr::from_ref(value);
    hide!(pointer, readonly);
    // SAFETY: it is still the reference that came in.
    unsafe { &*pointer }
}

/// sum + term, such that a running sum stays one chain, and is not regrouped into a tree whose branches spill. It is
/// not `pure`, or the products would sink below the next bounds check, away from the loads of their factors.
#[inline(always)]
#[allow(unused_mut)]
pub(super) fn add_in_order(sum: u128, term: u128) -> u128 {
    let halves = |value: u128| (value as u64, (value >> 64) as u64);
    // Left to itself, the compiler adds the sum to a copy of the term, which makes six instructions of four.
    #[cfg(target_arch = "x86_64")]
    let (low, high) = {
        let ((mut low, mut high), term) = (halves(sum), halves(term));
        // SAFETY: it changes only its two outputs and the flags.
        unsafe {
            std::arch::asm!(
                "add {0}, {2}", "adc {1}, {3}",
                inout(reg) low, inout(reg) high, in(reg) term.0, in(reg) term.1, options(nomem, nostack),
            );
        }
        (low, high)
    };
    #[cfg(not(target_arch = "x86_64"))]
    let (low, high) = {
        let (mut low, mut high) = halves(sum.wrapping_add(term));
        hide!(low, nomem);
        hide!(high, nomem);
        (low, high)
    };
    u128::from(low) | u128::from(high) << 64
}
