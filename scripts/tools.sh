# shellcheck shell=bash
# Sourced by the other scripts. Finds the tools that build the page, or installs them for this user.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
unset CARGO_TARGET_DIR

case "$OSTYPE" in
  darwin*) user_cache="$HOME/Library/Caches" ;;
  msys* | cygwin*) user_cache="$(cygpath "$LOCALAPPDATA")" ;;
  *) user_cache="${XDG_CACHE_HOME:-$HOME/.cache}" ;;
esac
tools="${SEQUITUR_CACHE:-$user_cache/sequitur}/tools"
mkdir -p "$tools"
tools="$(cd "$tools" && pwd)"
PATH="$tools/bin:$PATH"

say() { printf '\n==> %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null; }

# fail CAUSE COMMAND: stops, and names the one command that removes the cause.
fail() {
  printf 'error: %s. Run this, then try again:\n  %s\n' "$1" "$2" >&2
  exit 1
}

have cargo || fail "Rust is not installed" "curl https://sh.rustup.rs -sSf | sh"

# Runs a command with the toolchain that has the wasm32 target. That may be a second compiler, so it
# builds in a folder of its own.
wasm() (
  if [ -d "$tools/conda/lib/rustlib/wasm32-unknown-unknown" ] && ! has_wasm_target; then
    export PATH="$tools/conda/bin:$PATH"
    # conda's rustc otherwise looks for conda's C compiler.
    export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=cc
  fi
  CARGO_TARGET_DIR="$PWD/target/wasm" "$@"
)

has_wasm_target() { [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; }

need_wasm_target() {
  wasm has_wasm_target && return
  say "Installing Rust's wasm32 target"
  local client
  for client in micromamba mamba conda; do
    have "$client" || continue
    "$client" create --yes --quiet --prefix "$tools/conda" --override-channels --channel conda-forge \
      rust=1.96 rust-std-wasm32-unknown-unknown=1.96 trunk >&2 && wasm has_wasm_target && return
  done
  # Behind some firewalls rustup waits for ever.
  rustup target add wasm32-unknown-unknown &
  local rustup=$! waited
  for ((waited = 0; waited < 300; waited++)); do
    kill -0 "$rustup" 2>/dev/null || break
    sleep 1
  done
  kill "$rustup" 2>/dev/null || true
  has_wasm_target || fail "The wasm32 target did not install" "rustup target add wasm32-unknown-unknown"
}

# Unoptimised, a tool installs in a third of the time and is still quick enough.
install_crate() {
  say "Installing $1, which takes a few minutes, once"
  cargo install --debug --config profile.dev.debug=false --root "$tools" "$@"
}

need_page_tools() {
  need_wasm_target
  wasm have trunk || install_crate trunk --version 0.21.14 --locked
  have wasm-split-cli || install_crate wasm_split_cli_support --version 0.2.4 --locked --features build-binary
  # The command must be of the same version as the library.
  local version
  version="$(grep -A1 '^name = "wasm-bindgen"' Cargo.lock | sed -n 's/^version = "\(.*\)".*/\1/p')"
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
    install_crate wasm-bindgen-cli --version "$version" --bin wasm-bindgen
}

# Builds the page into target/site.
build_page() {
  need_page_tools
  say "Building the page"
  # trunk refuses NO_COLOR=1, the usual way to set it.
  NO_COLOR=true wasm trunk build >&2
}
