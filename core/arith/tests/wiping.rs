//! What is freed within a scope of wiping holds only zeros, and so does what a growing vector leaves.

use isoscope_arith::wiping::{self, WipingAllocator};

#[global_allocator]
static ALLOCATOR: WipingAllocator = WipingAllocator;

/// It reads the freed bytes through the kernel, since the program itself may not.
#[cfg(target_os = "linux")]
#[test]
fn freed_and_moved_blocks_are_wiped() {
    use std::os::unix::fs::FileExt;

    let memory = std::fs::File::open("/proc/self/mem").unwrap();
    let is_left = |address: usize| {
        let mut bytes = [0; 200];
        memory.read_exact_at(&mut bytes, address as u64).unwrap();
        bytes.windows(16).any(|window| window == [0xa5; 16])
    };
    let freed = || {
        let bytes = vec![0xa5u8; 200];
        std::hint::black_box(&bytes).as_ptr().addr()
    };
    let moved = || {
        let mut bytes = vec![0xa5u8; 200];
        let address = std::hint::black_box(&bytes).as_ptr().addr();
        bytes.resize(5000, 1);
        assert_eq!(bytes[199..201], [0xa5, 1]);
        address
    };
    assert!(!is_left(wiping::scope(freed)) && !is_left(wiping::scope(moved)));
    assert!(is_left(freed()));
}
