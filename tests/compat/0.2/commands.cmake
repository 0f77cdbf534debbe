# The flags that this release added, real playtests, and the stored replays and tuning files.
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

# Each pattern starts at the start of the output, so there is no warning before it.
expect(0 "^{\"grid\":null,\"objects\":.{\"kind\":\"King’s guard\"" butai check "${files}/western.csv" --encoding WINDOWS-1252 --json)
expect(0 "warning: [^\n]*CP932[^\n]*--encoding" butai check "${files}/western.csv")
expect(2 "no encoding \"Klingon\"" butai check "${files}/western.csv" --encoding Klingon)
expect(2 "western.csv:2:5: [^\n]*UTF-8" butai check "${files}/western.csv" --encoding UTF-8)

set(room "${files}/room-cp932.csv" --encoding CP932)
expect(0 "^{\"status\":\"found\",\"cost\":1," butai path ${room} --from 2,1 --to 3,1 --json)
expect(0 "^{\"queries\":1,\"wrong\":0," butai path ${room} --scen "${files}/room-cp932.scen" --json)
expect(0 "^{\"ticks\":1" horde --headless --ticks 1 --level ${room} --enemies 1)
expect(0 "^{\"ticks\":1" dungeon --headless --ticks 1 --level ${room})

expect(0 "^{\"grid\":null,\"mesh\":{\"triangles\":36[,}].*\"kind\":\"Enemy\"" butai check "${files}/yard.gltf" --json)
expect(0 "^{\"grid\":null,\"mesh\":{\"triangles\":36[,}].*\"kind\":\"Enemy\"" butai check "${files}/yard.glb" --json)
expect(0 "4.00 x 3.00 x 1.00 m" butai check "${files}/wall-cm.obj" --scale 0.01)

set(yard "${files}/yard.gltf" --radius 0.3 --height 1.5 --step 0.4 --slope 45 --cell 0.2 --drop 1 --jump 1 --jump-height 0.5
  --scale 1)
expect(0 "^{\"grid\":null,\"mesh\":{\"triangles\":36,\"walkable_area\":[1-9]" butai check ${yard} --png plan.png --json)
expect(0 "^{\"status\":\"found\",\"length\":4,\"points\":" butai path ${yard} --from -2,0,-2 --to -2,0,2 --partial
  --ground-tolerance 0.1 --png route.png --json)
expect(0 "^{\"queries\":1,\"found\":1,\"bake_ms\":[0-9.]+,\"mean_us\":[0-9.]+,\"lengths\":.4." butai path ${yard}
  --pairs "${files}/yard.pairs" --json)
expect(0 "^{\"ticks\":1" horde --headless --ticks 1 --level ${yard} --player -2,0,-2 --enemy 2,0,2 --enemies 3)
expect(0 "^{\"ticks\":1,\"scene\":\"bridge\"" horde --headless --ticks 1 --scene bridge --enemies 3)

expect(0 "{\"ticks\":300,\"findings\":..,\"states\":{\"reached\":[0-9]+,\"total\":3}" chase --playtest --ticks 300
  --findings found --hang-seconds 60)

expect(0 "^{\"ticks\":60" squad --headless --ticks 60 --tuning "${files}/tuning.toml" --record tuned.replay)
expect(0 "^{\"ticks\":60" squad --headless --replay tuned.replay)

set(game compat_0_2_game)
expect(0 "^{\"ticks\":1" ${game} --headless --ticks 1 --tuning "${files}/hero.toml" --trace tuned.jsonl)
expect_in(tuned.jsonl "\"speed\":4.5,\"lives\":2,\"invincible\":true")
foreach(line "Lives = 10" "Lives = 2.5" "\"Top speed\" = 0.5")
  file(WRITE "${SCRATCH}/wrong.toml" "[Hero]\n${line}\n")
  expect(2 "wrong.toml:2" ${game} --headless --ticks 1 --tuning wrong.toml)
endforeach()

# A later release may simulate differently, and then says so with status 1.
# session.replay holds a mesh, a model, a French keyboard, and tuned values that change as it plays.
expect("0|1" "{\"ticks\":90,\"scene\":\"files\"" ${game} --headless --replay "${files}/session.replay" --trace session.jsonl)
set(held "\"triangles\":36,\"clip\":0.5,\"key\":\"Z\"")
expect_in(session.jsonl "\"tick\":10,[^\n]*\"speed\":4.5,\"lives\":5,\"invincible\":false,${held}")
expect_in(session.jsonl "\"tick\":80,[^\n]*\"speed\":6.5,\"lives\":3,\"invincible\":true,${held}")

# A playtest with hero.toml wrote finding.replay.
expect("0|1" "\"scene\":\"potions\"" ${game} --headless --replay "${files}/finding.replay" --trace finding.jsonl)
expect_in(finding.jsonl "\"potions\":2")
set(found "\"findings\":.{\"kind\":")
set(none "\"findings\":..,")
set(potions "${found}\"check\",\"object\":\"Drinker\"[^\n]*fewer potions than lives")
expect(1 "${potions}" ${game} --playtest --replay "${files}/finding.replay" --tuning "${files}/hero.toml")

set(bot ${game} --playtest --ticks 30000 --threads 1 --hang-seconds 60)
expect(1 "${potions}" ${bot} --scene potions --findings potions)
expect(1 "${potions}" ${game} --playtest --replay potions/check-1.replay)
expect_in(potions/report.html "fewer potions than lives")
expect(1 "${found}\"check\"[^\n]*the game is short" ${bot} --scene referee)
expect(0 "warning: [^\n]*the game is short" ${game} --headless --ticks 10 --scene referee)
expect(0 "${none}" ${bot} --scene stone)
expect(1 "${found}\"fell\"" ${bot} --scene player)

# Each fault is checked along a recording, so that finding it doesn't depend on how the bot explores.
function(expect_fault status pattern fault allow)
  expect(0 "" ${game} --headless --ticks 900 --scene ${fault} --allow ${allow} --record ${fault}-${allow}.replay)
  expect(${status} "${pattern}" ${game} --playtest --replay ${fault}-${allow}.replay --hang-seconds 60)
endfunction()
foreach(fault not_finite fell in_wall stuck flapping)
  expect_fault(1 "${found}\"${fault}\",\"object\":\"Culprit\"" ${fault} elsewhere)
  foreach(allow object stage area)
    expect_fault(0 "${none}" ${fault} ${allow})
  endforeach()
endforeach()
