# Lists of file names that survive brackets, which CMake's lists otherwise take for nesting.
string(ASCII 1 butai_open_bracket)
string(ASCII 2 butai_close_bracket)

function(butai_encode_name out name)
  string(REPLACE "[" "${butai_open_bracket}" name "${name}")
  string(REPLACE "]" "${butai_close_bracket}" name "${name}")
  set(${out} "${name}" PARENT_SCOPE)
endfunction()

function(butai_decode_name out name)
  string(REPLACE "${butai_open_bracket}" "[" name "${name}")
  string(REPLACE "${butai_close_bracket}" "]" name "${name}")
  set(${out} "${name}" PARENT_SCOPE)
endfunction()

# butai_list_files(out folder) gives the encoded path of every file under the folder, from there.
function(butai_list_files out folder)
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${folder}")
  file(GLOB_RECURSE names FOLLOW_SYMLINKS RELATIVE "${folder}" "${pattern}/*")
  butai_encode_name(names "${names}")
  set(${out} "${names}" PARENT_SCOPE)
endfunction()
