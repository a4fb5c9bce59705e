#!/usr/bin/env bash
# Compiles the lessons' engine and the desk's to src/web/dist, if they are older than the source, and
# bundles the page's scripts beside them. All are committed, so that users need no wasm target.
#   --check  only fails if an engine is older than the source
#   --quick  builds larger engines fast, for development; --check refuses them
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/tools.sh
source scripts/tools.sh

MODE=${1:-}
case "$MODE" in
  "" | --check) ;;
  --quick) export CARGO_PROFILE_{ENGINE,DESK}_{LTO=off,CODEGEN_UNITS=256,INCREMENTAL=true,OPT_LEVEL=1} ;;
  *)
    echo "usage: scripts/build-engine.sh [--check | --quick]" >&2
    exit 2
    ;;
esac

sources_of() {
  for module in "$@"; do
    find src \( -path "src/$module.rs" -o -path "src/$module/*.rs" -o -path "src/$module/*.txt" \) ! -path '*/tests*'
  done
}

# The core is the modules that src/lib.rs declares under no feature.
engine_sources() {
  # shellcheck disable=SC2046
  sources_of $(tr -d '\r' <src/lib.rs |
    awk '/^#\[cfg\(/ { gated = 1 } /^(pub )?mod .*;$/ { if (!gated) print substr($NF, 1, length($NF) - 1) } /;$/ { gated = 0 }')
  echo templates/web/refusals.txt
}

desk_sources() {
  engine_sources
  sources_of starters gradebook files parallel runner class desk
  printf '%s\n' exercises/languages.toml exercises/functions.toml
}

fingerprint() {
  { "$1_sources" && printf '%s\n' Cargo.lock scripts/build-engine.sh; } |
    LC_ALL=C sort | xargs cat | tr -d '\r' | python3 -c \
    'import hashlib, sys; print(hashlib.sha256(sys.stdin.buffer.read()).hexdigest())'
}

# build NAME TARGET FEATURES
build() {
  local name=$1 target=$2 stamp flags registry version sysroot
  stamp=$(fingerprint "$name")
  [ "$MODE" != --quick ] || stamp="a quick build of $stamp, not to be committed"
  [ "$stamp" != "$(cat "src/web/dist/$name.sha256" 2>/dev/null)" ] || return 0
  if [ "$MODE" = --check ]; then
    echo "error: src/web/dist/$name.wasm.gz is stale; run scripts/build-engine.sh and commit the result" >&2
    exit 1
  fi

  # Any source file that the code names must not give away the builder's folders.
  flags="--remap-path-prefix=$PWD=. --remap-path-prefix=$(rustc --print sysroot)=rust"
  for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
    flags+=" --remap-path-prefix=$registry=crates"
  done
  # As much stack as a program has, since the same searches and templates run on it.
  [ "$name" != desk ] || flags+=" -Clink-arg=-zstack-size=8388608"

  if [ ! -d "$(rustc --print target-libdir --target "$target")" ] && ! { has rustup && rustup target add "$target"; }; then
    version=$(rustc --version | cut -d ' ' -f 2)
    sysroot="$TOOLS/std/$target-$version"
    [ -d "$sysroot/lib/rustlib/$target" ] ||
      { has micromamba && micromamba create -y -q -p "$sysroot" -c conda-forge "rust-std-$target=$version"; } ||
      missing "the standard library of Rust $version for $target"
    flags+=" --sysroot=$sysroot"
  fi

  local options=(--locked --lib --no-default-features --features "$3" --target "$target" --target-dir "target/$name")
  local built="target/$name/$target/$name/nim_course.wasm"
  RUSTFLAGS=$flags cargo rustc "${options[@]}" --crate-type cdylib --profile "$name"
  # The desk's must be able to wait for a program, as src/web/desk/engine/asyncify.js tells.
  local passes=(-O1 --asyncify "--pass-arg=asyncify-imports@process.start,process.wait_for_news")
  [ "$name" = desk ] || passes=(-Oz)
  need_conda_folder binaryen binaryen=121
  "$TOOLS/binaryen/bin/wasm-opt" "$built" -o "$built.optimised" "${passes[@]}" \
    --enable-{bulk-memory,sign-ext,nontrapping-float-to-int,multivalue,reference-types}
  built+=.optimised
  if [ "$MODE" = --quick ]; then
    gzip -c "$built" >"src/web/dist/$name.wasm.gz"
  else
    # Some of the desk's code is compiled for no other target, so no other run of clippy sees it.
    [ "$name" != desk ] || RUSTFLAGS=$flags cargo clippy "${options[@]}" -- -D warnings
    # It writes ordinary gzip, a twentieth smaller.
    need zopfli zopfli zopfli
    zopfli --i5 -c "$built" >"src/web/dist/$name.wasm.gz"
  fi
  echo "$stamp" >"src/web/dist/$name.sha256"
}

build engine wasm32-unknown-unknown ""
build desk wasm32-wasip1 sheets,programs
[ "$MODE" != --check ] || exit 0
need_node_packages
node scripts/build-web.mjs
