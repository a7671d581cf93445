//! Empty assembly, past which the optimiser knows nothing of a value. Elsewhere than on x86-64 and Arm it is left out.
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

/// A running sum then stays one chain, and is not regrouped into a tree whose branches spill. It is not `pure`,
/// or the products would sink below the next bounds check, away from the loads of their factors.
#[inline(always)]
#[allow(unused_mut)]
pub(super) fn in_order(sum: u128) -> u128 {
    let mut low = sum as u64;
    let mut high = (sum >> 64) as u64;
    hide!(low, nomem);
    hide!(high, nomem);
    u128::from(low) | u128::from(high) << 64
}
