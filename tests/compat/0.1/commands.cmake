# Every flag of games, of the tool and of the samples, and the stored replay and save.
set(files "${CMAKE_CURRENT_LIST_DIR}/files")
file(REMOVE_RECURSE "${SCRATCH}")
file(MAKE_DIRECTORY "${SCRATCH}")

# expect(status pattern program flags...) runs a program of BIN, and matches all that it prints.
function(expect status pattern program)
  execute_process(COMMAND ${EMULATOR} "${BIN}/${program}${SUFFIX}" ${ARGN} WORKING_DIRECTORY "${SCRATCH}"
    RESULT_VARIABLE result OUTPUT_VARIABLE output ERROR_VARIABLE output ENCODING UTF-8)
  if(NOT result MATCHES "^(${status})$" OR NOT output MATCHES "${pattern}")
    message(SEND_ERROR "${program} ${ARGN}\nshould give ${status} and ${pattern}\nbut gave ${result} and ${output}")
  endif()
endfunction()

function(expect_in file pattern)
  file(READ "${SCRATCH}/${file}" text)
  if(NOT text MATCHES "${pattern}")
    message(SEND_ERROR "${file} should hold ${pattern}")
  endif()
endfunction()

set(game compat_0_1_game)
foreach(program ${game} butai horde)
  expect(0 "[0-9]+\\.[0-9]+\\.[0-9]+" ${program} --version)
  expect(0 "--version" ${program} --help)
endforeach()

set(summary "\"ticks\":40,\"scene\":\"end\",\"objects\":0,\"hash\":\"[0-9a-f]+\",\"tick_ms\":{\"mean\":[^,]+,\"p99\":")
set(counted "\"name\":\"Collector\",\"pos\":.*\"presses\":5,\"note\":\"開始位置\"")
expect(0 "${summary}" ${game} --headless --ticks 40 --seed 3 --threads 2 --scene field --input "${files}/script.txt"
  --trace new.jsonl --trace-every 10 --record new.replay --check-snapshots --no-save
  --prize 2 --prize 3 --speed 1.5 --start 1,2 --level keep-objects.csv)
expect_in(new.jsonl "\"tick\":20,\"hash\":[^\n]*${counted}")
expect(0 "${summary}" ${game} --headless --replay new.replay)
expect(2 "left out" ${game} --headless --ticks 1 --never)

# A later release may simulate differently, and then says so with status 1.
expect("0|1" "${summary}" ${game} --headless --replay "${files}/format-1.replay" --trace old.jsonl)
expect_in(old.jsonl "${counted}")
expect_in(old.jsonl "\"coins\":12")
configure_file("${files}/format-1.butai" "${SCRATCH}/save" COPYONLY NO_SOURCE_PERMISSIONS)
expect(0 "\"ticks\":4" ${game} --headless --ticks 4 --input "${files}/script.txt" --save save --trace saved.jsonl)
expect_in(saved.jsonl "\"coins\":7")

if(CAN_DRAW)
  set(ENV{SDL_VIDEODRIVER} offscreen)
  set(ENV{ASAN_OPTIONS} detect_leaks=0)
  expect(0 "" ${game} --headless --ticks 1 --screenshot shot.png --record-sound sound.wav)
  expect_in(shot.png "PNG")
  expect_in(sound.wav "RIFF")
  expect(0 "\"ticks\":1" ${game} --ticks 1 --window 320,240 --mute --history 8 --no-save)
  expect(0 "\"ticks\":1" ${game} --ticks 1 --full-screen --mute --no-save)
endif()

expect(0 "{\"status\":\"found\",\"cost\":1,\"points\":.*" butai path "${files}/keep.map" --from 1,1 --to 2,1 --json --astar)
expect(1 "\"status\":\"partial\"" butai path "${files}/keep-costs.csv" --costs --from 1,1 --to 0,0 --partial --smooth
  --radius 0.3 --png path.png --json)
expect_in(path.png "PNG")
expect(0 "{\"queries\":1,\"wrong\":0,\"mean_us\":" butai path "${files}/keep.map" --scen "${files}/keep.scen" --json)
expect(0 "{\"queries\":2,\"wrong\":0," butai path --scen "${files}/changing.scen" --json)
set(ldtk "${files}/keep.ldtk" --layer Collisions --name Hall --legend Mud=4)
expect(0 "{\"grid\":{\"width\":8,\"height\":5,\"walls\":26},\"objects\":" butai check ${ldtk} --png level.png --json)
expect(0 "\"kind\":\"Gate\",\"size\":.2,1,0.25.,\"rotation\":.0,-90,0.,\"position\":" butai check "${files}/keep-objects.csv" --json)
expect(0 "main.cpp" butai new game --json)

set(briefly --headless --ticks 1)
expect(0 "\"ticks\":1" horde ${briefly} --level ${ldtk} --enemies 2 --radius 0.3 --player 1,1)
expect(0 "\"ticks\":1" horde ${briefly} --level "${files}/keep-costs.csv" --costs --player 1,1 --enemy 2,1)
expect(0 "\"ticks\":1" dungeon ${briefly} --level dungeon.csv)
expect(0 "Rise" viewer ${briefly} --model "${files}/triangle.gltf" --clip Rise --hide Sail --joint Sail --list)
expect(0 "stateDiagram" four_machines --mermaid)
expect(0 "digraph" four_machines --graphviz)
