//! How the process gets its memory.

/// Linux would give the allocator 2 MB at a time. That speeds training, and adds a third to the memory
/// of a command that only judges.
#[cfg_attr(target_os = "linux", expect(unsafe_code, reason = "it is a system call"))]
pub fn keep_to_small_pages() {
    #[cfg(target_os = "linux")]
    // SAFETY: It takes no pointer, and a failure leaves all as it was.
    unsafe {
        libc::prctl(libc::PR_SET_THP_DISABLE, 1_usize, 0_usize, 0_usize, 0_usize);
    }
}

/// The allocator would give freed memory back within a second, and the system would clear it again for the next
/// step. That took a sixth of the time of training a large model.
#[cfg(feature = "burn")]
#[expect(unsafe_code, reason = "the allocator has no safe way to set it")]
pub fn keep_what_is_freed() {
    /// `mi_option_purge_delay`, which the bindings leave unnamed.
    const PURGE_DELAY: libmimalloc_sys::mi_option_t = 15;
    const MILLISECONDS: std::ffi::c_long = 30_000;
    // SAFETY: It stores one integer, and no other thread is at work yet.
    unsafe { libmimalloc_sys::mi_option_set_default(PURGE_DELAY, MILLISECONDS) };
}
