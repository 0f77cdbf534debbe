# As an old tutorial would have it: an early CMake, and no package.
cmake_minimum_required(VERSION 3.8)
project(probe LANGUAGES CXX)
find_package(butai 0.1 REQUIRED)
add_executable(probe main.cpp)
target_link_libraries(probe PRIVATE butai::butai)
butai_add_assets(probe assets)
