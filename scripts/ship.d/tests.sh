# shellcheck shell=bash
# What scripts/test-linux, test-windows and test-web share.
# shellcheck source=scripts/ship.d/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$root" || exit

scratch=$(mktemp -d)
new_game="$scratch/新しい game"
knight=$scratch/knight
remove_scratch() { rm -rf "$scratch" "$(tree_of_game "$target" "$new_game")" "$(tree_of_game "$target" "$knight")"; }

# The game of docs/moves.md, with no assets. Its replay holds the model, which is public data and so not in the project.
record_knight() {
  local models=${BUTAI_DATA_DIR:-$root/../shared/data}/models
  [[ -f $models/Knight.glb ]] || return 0
  quietly cmake --preset default -DBUTAI_TESTS=ON
  build build knight
  mkdir "$knight"
  cp build/tests/docs/moves.cpp "$knight/main.cpp"
  sed -e '/^#/d; /butai_add_assets/d; s/probe/knight/' tests/ship/probe/CMakeLists.txt >"$knight/CMakeLists.txt"
  KNIGHT_SUMMARY=$(cd "$models" &&
    "$root/build/bin/knight" --headless --ticks 700 --input "$root/tests/docs/knight.txt" --record "$scratch/knight.replay")
  export KNIGHT_SUMMARY
}

# start_tests TARGET: builds the native programs that give the right answers, and writes a new game.
start_tests() {
  target=$1
  trap remove_scratch EXIT
  scripts/setup "$target"
  [[ -d node_modules ]] || npm ci --no-audit --no-fund --silent
  [[ -f build/build.ninja ]] || quietly cmake --preset default
  say "Building the native programs"
  build build quest siege butai_tool
  quietly build/bin/butai new "$new_game"
  record_knight
}

# ship_games FOLDER: ships quest, siege, the new game, the probe and the knight, and unpacks each into a folder of its name there.
ship_games() {
  local game zip
  mkdir -p "$1"
  for game in quest siege "$new_game" tests/ship/probe ${KNIGHT_SUMMARY:+"$knight"}; do
    zip=$(./ship "$target" "$game" --out "$scratch/zips")
    unzip -q "$zip" -d "$1/$(basename "$game")"
  done
  if grep -rlaF -e "$root" -e "$cache" -e "$scratch" -e "$HOME/" "$1"; then fail "these files name this machine's folders"; fi
  [[ -z ${KNIGHT_SUMMARY:-} ]] || cp "$scratch/knight.replay" "$1"
  export GAMES=$1 NEW_GAME=$new_game SCREENSHOTS=$root/out/screenshots/$target
  mkdir -p "$SCREENSHOTS"
}

run_tests() {
  say "Playing them; the screenshots go to out/screenshots/$target"
  node "tests/ship/$target.test.js"
}
