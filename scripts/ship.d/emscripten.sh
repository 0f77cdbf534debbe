# shellcheck shell=bash disable=SC2154 # common.sh sets cache.
# Sets EMSCRIPTEN_ROOT to the user's own Emscripten, or else to one from conda-forge in the cache.

install_from_conda_forge() {
  local name=$1 version=$2
  [[ -f $cache/$name/installed ]] && return 0
  command -v micromamba >/dev/null ||
    fail "the web needs Emscripten 4. Put emsdk's emcc on your PATH, or install micromamba, and ./ship will fetch it"
  say "Installing $name $version from conda-forge"
  rm -rf "${cache:?}/$name"
  quietly micromamba create --yes --prefix "$cache/$name" --override-channels --channel conda-forge "$name=$version"
  touch "$cache/$name/installed"
}

use_emscripten() {
  if [[ $(emcc -dumpversion 2>/dev/null) != [4-9].* ]]; then
    install_from_conda_forge emscripten 4.0.9
    # The optimiser that comes with it fails at -O2.
    install_from_conda_forge binaryen 121
    export PATH=$cache/emscripten/bin:$PATH EM_BINARYEN_ROOT=$cache/binaryen
  fi
  EMSCRIPTEN_ROOT=$(dirname "$(realpath "$(command -v emcc)")")
  export EMSCRIPTEN_ROOT
}
