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
