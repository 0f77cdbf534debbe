add_library(siege_pilot STATIC pilot.cpp)
target_link_libraries(siege_pilot PUBLIC siege_game autopilot_script)
butai_strict_warnings(siege_pilot)

add_executable(siege_autopilot main.cpp)
target_link_libraries(siege_autopilot PRIVATE siege_pilot)
target_compile_definitions(siege_autopilot PRIVATE SIEGE_ASSETS="$<TARGET_FILE_DIR:siege>/assets/siege/")
add_dependencies(siege_autopilot siege)
butai_strict_warnings(siege_autopilot)
