# shellcheck shell=bash
# What scripts/test-linux, test-windows and test-web share.
# shellcheck source=scripts/ship.d/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$root" || exit

scratch=$(mktemp -d)
new_game="$scratch/新しい game"
remove_scratch() { rm -rf "$scratch" "$(tree_of_game "$target" "$new_game")"; }

# start_tests TARGET: builds the native programs that give the right answers, and writes a new game.
start_tests() {
  target=$1
  trap remove_scratch EXIT
  scripts/setup "$target"
  [[ -d node_modules ]] || npm ci --no-audit --no-fund --silent
  [[ -f build/build.ninja ]] || quietly cmake --preset default
  say "Building the native programs"
  build build quest butai_tool
  quietly build/bin/butai new "$new_game"
}

# ship_games FOLDER: ships quest, the new game and the probe, and unpacks each into a folder of its name there.
ship_games() {
  local game zip
  mkdir -p "$1"
  for game in quest "$new_game" tests/ship/probe; do
    zip=$(./ship "$target" "$game" --out "$scratch/zips")
    unzip -q "$zip" -d "$1/$(basename "$game")"
  done
  if grep -rlaF -e "$root" -e "$cache" -e "$scratch" -e "$HOME/" "$1"; then fail "these files name this machine's folders"; fi
  export GAMES=$1 NEW_GAME=$new_game SCREENSHOTS=$root/out/screenshots/$target
  mkdir -p "$SCREENSHOTS"
}

run_tests() {
  say "Playing them; the screenshots go to out/screenshots/$target"
  node "tests/ship/$target.test.js"
}
