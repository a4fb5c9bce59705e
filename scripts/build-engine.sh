#!/usr/bin/env bash
# Compiles the core to src/web/engine.wasm.gz, which is committed so that users need no wasm target.
# With --check it only fails if that file is older than the source.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/tools.sh
source scripts/tools.sh

TARGET=wasm32-unknown-unknown
STAMP=src/web/engine.sha256

fingerprint() {
  {
    find src/{assignment,engine,exercise,explain,games,referee,render,solve} -name '*.rs' ! -path '*/tests*'
    printf '%s\n' src/{error,random,replay,suggest,toml_file}.rs Cargo.lock scripts/build-engine.sh
  } | LC_ALL=C sort | xargs cat | tr -d '\r' | python3 -c \
    'import hashlib, sys; print(hashlib.sha256(sys.stdin.buffer.read()).hexdigest())'
}

if [ "${1:-}" = --check ]; then
  [ "$(fingerprint)" = "$(cat "$STAMP")" ] && exit
  echo "error: the page's engine is stale; run scripts/build-engine.sh and commit the result" >&2
  exit 1
fi

has_target() { [ -d "$(rustc --print target-libdir --target "$TARGET")" ]; }
if ! has_target && ! { [ ! -d "$TOOLS/rust" ] && has rustup && rustup target add "$TARGET"; }; then
  has micromamba || missing "Rust's $TARGET target"
  [ -d "$TOOLS/rust" ] ||
    micromamba create -y -q -p "$TOOLS/rust" -c conda-forge rust=1.96.0 "rust-std-$TARGET=1.96.0"
  export PATH="$TOOLS/rust/bin:$PATH"
fi

# Panic messages name source files, which must not give away the builder's folders.
flags="--remap-path-prefix=$PWD=. --remap-path-prefix=$(rustc --print sysroot)=rust"
for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
  flags+=" --remap-path-prefix=$registry=crates"
done
CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="$flags" \
  cargo rustc --locked --lib --no-default-features --crate-type cdylib \
  --profile engine --target "$TARGET" --target-dir target/engine
gzip -9n <"target/engine/$TARGET/engine/nim_course.wasm" >src/web/engine.wasm.gz
fingerprint >"$STAMP"
