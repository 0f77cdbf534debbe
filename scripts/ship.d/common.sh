# shellcheck shell=bash
# What ./ship and the scripts that test it share. A target is linux, windows or web.

here=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=scripts/ship.d/sources.sh
. "$here/sources.sh"
# shellcheck source=scripts/ship.d/emscripten.sh
. "$here/emscripten.sh"
# shellcheck source=scripts/ship.d/libraries.sh
. "$here/libraries.sh"

root=$(cd "$here/../.." && pwd)
cache=$(realpath -m "${BUTAI_SHIP_CACHE:-$root/out/ship}")
jobs=${JOBS:-$(nproc)}
# For Japanese names in zips and under Wine.
export LC_ALL=C.UTF-8

say() { echo "== $1" >&2; }
fail() {
  echo "ship: $1" >&2
  exit 2
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return 0
  tail -n 60 <<<"$output" >&2
  fail "this failed: ${*:1:3} ..."
}

# configure TARGET SOURCE TREE [CMAKE FLAGS]
configure() {
  local target=$1 source=$2 tree=$3
  shift 3
  quietly cmake -S "$source" -B "$tree" -G Ninja --toolchain "$root/cmake/ship/$target.cmake" --no-warn-unused-cli \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$cache/$target/prefix" -DCMAKE_INSTALL_PREFIX="$cache/$target/prefix" \
    -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_INSTALL_MESSAGE=NEVER -DBUILD_SHARED_LIBS=OFF -DBUTAI_SHIP_CACHE="$cache" \
    -DBUTAI_SHIP_PREFIX="$cache/$target/prefix" -DCMAKE_PROJECT_INCLUDE="$root/cmake/ship/Paths.cmake" "$@"
}

# build TREE TARGETS...: a terminal shows one line of progress, and a log gets every twentieth step.
build() {
  local tree=$1
  shift
  if [[ -t 2 ]]; then
    cmake --build "$tree" --parallel "$jobs" --target "$@" >&2
  else
    cmake --build "$tree" --parallel "$jobs" --target "$@" |
      awk '/^(ninja: no work|-- )/ { next } !/^\[[0-9]+\/[0-9]+\]/ || ++steps % 20 == 0 { print; fflush() }' >&2
  fi || fail "the build failed; the first error is above"
}

# Those that open a window.
game_samples() { grep -lE 'butai::(butai|app)\b' "$root"/samples/*/CMakeLists.txt | awk -F / '{ print $(NF - 1) }'; }

# tree_of_game TARGET FOLDER: where it is built, so that nothing is left in its own folder.
tree_of_game() { echo "$cache/$1/games/$(sha256sum <<<"$2" | cut -c 1-16)"; }

# make_art SAMPLE. A program makes it, and a cross build can't run its own programs.
make_art() {
  say "Making $1's art"
  [[ -f $root/build/build.ninja ]] || quietly cmake -S "$root" --preset default
  build "$root/build" "$1_art_files"
}

# configure_butai TARGET TREE [CMAKE FLAGS]
configure_butai() {
  configure "$1" "$root" "${@:2}" -DBUTAI_NATIVE_ASSETS="$root/build/bin/assets"
}
