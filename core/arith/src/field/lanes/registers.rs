//! The memory of elements. Which register a result gets depends on the order of operations alone,
//! never on a value.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::ptr::NonNull;
use std::slice;

use crate::isa::Isa;

/// The limbs follow it, on a cache line of their own.
#[repr(align(64))]
struct Header {
    handles: Cell<usize>,
    next_free: Cell<Option<NonNull<Header>>>,
    /// Set while a handle lives. It is here so that a handle is one word.
    pool: Cell<*const Pool>,
}

/// Registers of one size. They live as long as the pool, which wipes them.
pub(super) struct Pool {
    /// The latest comes back first, while it is still in the cache.
    free: Cell<Option<NonNull<Header>>>,
    limb_bytes: usize,
    all: RefCell<Vec<NonNull<Header>>>,
}

/// A register that is not written again while a handle to it lives.
pub struct Loose<'a> {
    register: NonNull<Header>,
    pool: PhantomData<&'a Pool>,
}

/// The only handle to a register, which may therefore write it.
pub(super) struct Blank<'a>(Loose<'a>);

impl Pool {
    pub(super) fn new(limb_bytes: usize) -> Self {
        Self { free: Cell::new(None), limb_bytes, all: RefCell::default() }
    }

    fn register_layout(&self) -> Layout {
        Layout::from_size_align(size_of::<Header>() + self.limb_bytes, align_of::<Header>())
            .expect("an element is a few kilobytes")
    }

    #[cfg(feature = "testing")]
    pub(super) fn registers(&self) -> usize {
        self.all.borrow().len()
    }

    #[inline(always)]
    pub(super) fn take(&self) -> Blank<'_> {
        let register = Loose { register: self.free.get().unwrap_or_else(|| self.grow()), pool: PhantomData };
        register.header().pool.set(self);
        self.free.set(register.header().next_free.get());
        register.header().handles.set(1);
        Blank(register)
    }

    #[cold]
    #[inline(never)]
    fn grow(&self) -> NonNull<Header> {
        let layout = self.register_layout();
        // SAFETY: the size is not zero. Zeros are a header with no handles and no next register.
        let register = NonNull::new(unsafe { alloc::alloc_zeroed(layout) }.cast());
        let register = register.unwrap_or_else(|| alloc::handle_alloc_error(layout));
        self.all.borrow_mut().push(register);
        register
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        let layout = self.register_layout();
        for register in self.all.get_mut().drain(..) {
            // SAFETY: `grow` allocated it with this layout, and no handle outlives its pool.
            unsafe {
                let bytes = slice::from_raw_parts_mut(register.as_ptr().cast::<u8>(), layout.size());
                bytes.fill(0);
                zeroize::optimization_barrier(bytes);
                alloc::dealloc(register.as_ptr().cast(), layout);
            }
        }
    }
}

impl<'a> Loose<'a> {
    #[inline(always)]
    fn header(&self) -> &Header {
        // SAFETY: the pool keeps the register, and a header is only ever shared.
        unsafe { self.register.as_ref() }
    }

    #[inline(always)]
    fn pool(&self) -> &'a Pool {
        // SAFETY: `take` stored the pool that it borrowed for this lifetime.
        unsafe { &*self.header().pool.get() }
    }

    /// A new register from the same pool.
    #[inline(always)]
    pub(super) fn blank(&self) -> Blank<'a> {
        self.pool().take()
    }

    #[inline(always)]
    fn first_limb<I: Isa>(&self, count: usize) -> *mut I::Limb {
        const { assert!(align_of::<I::Limb>() <= align_of::<Header>()) };
        assert!(count <= self.pool().limb_bytes / size_of::<I::Limb>(), "the element is of another field");
        self.register.as_ptr().wrapping_add(1).cast()
    }

    #[inline(always)]
    pub(super) fn limbs<I: Isa>(&self, _: I, count: usize) -> &[I::Limb] {
        // SAFETY: the limbs are aligned, initialised and within the register. With the token, any bits
        // are a limb. Only a `Blank` writes, and there is none while this handle lives.
        unsafe { slice::from_raw_parts(self.first_limb::<I>(count), count) }
    }
}

impl<'a> Blank<'a> {
    #[inline(always)]
    pub(super) fn limbs<I: Isa>(&mut self, _: I, count: usize) -> &mut [I::Limb] {
        // SAFETY: as in `Loose::limbs`, and there is no other handle.
        unsafe { slice::from_raw_parts_mut(self.0.first_limb::<I>(count), count) }
    }

    #[inline(always)]
    pub(super) fn finish(self) -> Loose<'a> {
        self.0
    }
}

impl Clone for Loose<'_> {
    #[inline]
    fn clone(&self) -> Self {
        let handles = &self.header().handles;
        handles.set(handles.get().strict_add(1));
        Self { register: self.register, pool: self.pool }
    }
}

impl Drop for Loose<'_> {
    #[inline]
    fn drop(&mut self) {
        let Header { handles, next_free, .. } = self.header();
        handles.set(handles.get() - 1);
        if handles.get() == 0 {
            next_free.set(self.pool().free.replace(Some(self.register)));
        }
    }
}
