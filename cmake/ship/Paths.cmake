# Included in every project that ./ship builds, so that no folder of this machine is named in a program.
include_guard(GLOBAL)
add_compile_options("-ffile-prefix-map=${CMAKE_SOURCE_DIR}=." "-ffile-prefix-map=${CMAKE_BINARY_DIR}=."
  "-ffile-prefix-map=${BUTAI_SHIP_CACHE}=.")
