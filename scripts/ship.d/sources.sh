# shellcheck shell=bash
# Fetches the libraries' sources from the system's own package archive, with settings and lists that are private.

source_packages=(libsdl2 libsdl2-mixer onetbb imgui pugixml libzstd zlib libb64 highway)

# fetch_sources FOLDER: leaves each package unpacked in FOLDER/<its name>.
fetch_sources() {
  local folder=$1 apt=$1/apt package suite missing=()
  for package in "${source_packages[@]}"; do [[ -d $folder/$package ]] || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0

  say "Fetching the source of ${missing[*]}"
  mkdir -p "$apt"/{lists/partial,cache,parts}
  # shellcheck disable=SC2016 # The brackets are apt's own.
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Created-By: Packages' | sort -u >"$apt/sources.list"
  local private=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/parts"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache" -o APT::Sandbox::User="$(id -un)")
  # An archive of a third party may have no sources, which does no harm.
  apt-get "${private[@]}" update >"$apt/log" 2>&1 || true
  for package in "${missing[@]}"; do
    # The newest, or else that of each suite: a mirror may list an update before it has the files.
    for suite in "" $(awk '{print "/" $3}' "$apt/sources.list" | sort -u); do
      rm -rf "$apt/download" && mkdir "$apt/download"
      (cd "$apt/download" && apt-get "${private[@]}" source --only-source "$package$suite") >>"$apt/log" 2>&1 || continue
      [[ -z $suite ]] || echo "ship: warning: the newest $package could not be fetched, so this is $package$suite" >&2
      mv "$apt"/download/*/ "$folder/$package"
      break
    done
    [[ -d $folder/$package ]] || fail "the source of $package could not be fetched:"$'\n'"$(tail -n 5 "$apt/log")"
  done
  rm -rf "$apt"
}
