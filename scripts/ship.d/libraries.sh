# shellcheck shell=bash disable=SC2154 # common.sh sets root and cache.
# Builds the libraries for one target, once.

# build_library TARGET NAME SOURCE [CMAKE FLAGS]: again only if its flags, its build file or the toolchain have changed.
build_library() {
  local target=$1 name=$2 source=$3 tree=$cache/$1/$2 stamp=$cache/$1/prefix/$2.built recipe
  shift 3
  recipe=$({ echo "$* ${EMSCRIPTEN_ROOT:-}" && cat "$source/CMakeLists.txt" "$root/cmake/ship/$target.cmake"; } | sha256sum)
  [[ -f $stamp && $(<"$stamp") == "$recipe" ]] && return 0
  say "Building $name for $target, which is needed only once"
  rm -rf "$tree"
  configure "$target" "$source" "$tree" "$@"
  build "$tree" install
  rm -rf "$tree"
  echo "$recipe" >"$stamp"
}

# prepare_target TARGET: installs its tools, and fills its prefix.
prepare_target() {
  local target=$1 sources=$cache/sources
  command -v apt-get >/dev/null || fail "this needs Debian or Ubuntu. Elsewhere, build your game's \`package\` target"
  "$root/scripts/setup" "ship-$target" >&2
  mkdir -p "$sources"
  # Two runs at once would build into the same folders.
  exec {lock}>"$cache/$target.lock"
  flock --nonblock "$lock" || { say "Waiting for another build for $target" && flock "$lock"; }
  (flock 9 && fetch_sources "$sources") 9>"$cache/sources.lock"
  if [[ $target == web ]]; then
    use_emscripten
  else
    # SDL opens the display's and the sound's libraries as it starts, so a player needs only one of each kind.
    build_library "$target" SDL2 "$sources/libsdl2" -DSDL_SHARED=OFF -DSDL_STATIC=ON -DSDL_TEST=OFF \
      -DSDL2_DISABLE_SDL2MAIN=ON -DSDL_{SNDIO,JACK,ESD,NAS,ARTS,LIBSAMPLERATE,KMSDRM,VULKAN,RENDER_D3D}=OFF
    build_library "$target" oneTBB "$sources/onetbb" -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF \
      -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON -DTBB_ENABLE_IPO=OFF -Wno-dev
  fi
  build_library "$target" libraries "$root/cmake/ship/libraries" -DSOURCES="$sources"
}
