add_library(autopilot_script STATIC script.cpp)
target_link_libraries(autopilot_script PUBLIC butai::butai)
butai_strict_warnings(autopilot_script)

add_library(quest_pilot STATIC pilot.cpp)
target_link_libraries(quest_pilot PUBLIC quest_game autopilot_script)
butai_strict_warnings(quest_pilot)

add_executable(quest_autopilot main.cpp)
target_link_libraries(quest_autopilot PRIVATE quest_pilot)
target_compile_definitions(quest_autopilot PRIVATE QUEST_LEVELS="${CMAKE_CURRENT_SOURCE_DIR}/../levels/")
butai_strict_warnings(quest_autopilot)
