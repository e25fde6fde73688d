//! The command `sequitur`.

// Training frees and allocates large tensors at every step, which the system allocator answers
// with page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    keep_mesa_from_asking_for_a_display();
    trainer::main()
}

/// Mesa asks Wayland which adapter has the display, and Wayland prints an error where there is no desktop.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "Mesa takes this setting from the environment alone")]
fn keep_mesa_from_asking_for_a_display() {
    if std::env::var_os("XDG_RUNTIME_DIR")
        .is_none_or(|folder| !folder.as_encoded_bytes().starts_with(b"/"))
    {
        // SAFETY: `main` calls this first, while there is no other thread.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
