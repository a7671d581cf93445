//! Wiping what big integers leave behind. They keep their words on the heap, and move them as they grow, so only an
//! allocator can reach every copy.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// The bytes of stack to wipe, which is more than signing uses.
const STACK_BYTES: usize = 64 << 10;

thread_local! {
    static IS_WIPING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`, and then wipes the stack that it used. Under the [`WipingAllocator`], all that it frees is wiped too.
pub fn scope<T>(work: impl FnOnce() -> T) -> T {
    struct Restore(bool);

    impl Drop for Restore {
        fn drop(&mut self) {
            IS_WIPING.set(self.0);
            wipe_stack();
        }
    }

    #[inline(never)]
    fn below<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    let _restore = Restore(IS_WIPING.replace(true));
    below(work)
}

#[inline(never)]
fn wipe_stack() {
    let stack = [0u8; STACK_BYTES];
    zeroize::optimization_barrier(&stack);
}

/// The system's allocator, which also wipes the memory that is freed while an SQIsign key is made or used.
///
/// Every program and binding of Isoscope has it. A Rust program that signs should name it as its `#[global_allocator]`.
#[derive(Clone, Copy, Debug, Default)]
pub struct WipingAllocator;

// SAFETY: every block comes from `System` and goes back to it, with the caller's layout.
#[expect(unsafe_code)]
unsafe impl GlobalAlloc for WipingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is the same.
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is the same.
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block is ours until it is freed, and has this size.
        unsafe {
            if IS_WIPING.get() {
                block.write_bytes(0, layout.size());
                zeroize::optimization_barrier(std::slice::from_raw_parts(block, layout.size()));
            }
            System.dealloc(block, layout);
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller vouches for the block and the new size, and both blocks hold what is copied.
        unsafe {
            if !IS_WIPING.get() {
                return System.realloc(block, layout, size);
            }
            let moved = System.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                block.copy_to_nonoverlapping(moved, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}
