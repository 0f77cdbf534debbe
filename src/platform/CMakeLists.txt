butai_add_module(platform PUBLIC butai::core)
# windows.h defines many macros.
set_source_files_properties(os_windows.cpp child_process_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(BUTAI_SHIPPED)
  target_compile_definitions(butai_platform PRIVATE BUTAI_SHIPPED)
endif()

if(EMSCRIPTEN)
  set_source_files_properties(os_posix.cpp child_process.cpp child_process_posix.cpp progress_bar.cpp
    PROPERTIES HEADER_FILE_ONLY ON)
  include(GNUInstallDirs)
  set(installed "$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/cmake/butai")
  set(library "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>$<INSTALL_INTERFACE:${installed}>/web/library.js")
  # -O3 would take minutes longer to link, and gain nothing. conda-forge's optimiser is of an earlier version.
  target_link_options(butai_platform INTERFACE "--js-library=${library}" $<$<CONFIG:Release>:-O2> -Wno-version-check
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sINVOKE_RUN=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sEXPORTED_FUNCTIONS=_main,_GameFrame,_GameWriteReplay
    -sEXPORTED_RUNTIME_METHODS=callMain,ccall,ENV,FS,JSEvents)
  set_property(TARGET butai_platform PROPERTY INTERFACE_LINK_DEPENDS "${library}")
  return()
endif()

get_target_property(sources butai_platform SOURCES)
list(FILTER sources EXCLUDE REGEX "/os_web\\.cpp$")
set_property(TARGET butai_platform PROPERTY SOURCES ${sources})
# It needs no header of Emscripten's, so a native build can hold it to the project's warnings and lint.
if(BUTAI_TESTS AND NOT WIN32)
  add_library(platform_for_web OBJECT os_web.cpp)
  target_link_libraries(platform_for_web PRIVATE butai::core)
  butai_use_private_headers(platform_for_web platform)
  butai_strict_warnings(platform_for_web)
endif()

find_package(Threads REQUIRED)
target_link_libraries(butai_platform PRIVATE Threads::Threads)
if(NOT WIN32)
  find_package(Iconv REQUIRED)
  target_link_libraries(butai_platform PRIVATE Iconv::Iconv)
endif()
if(BUTAI_THREADS)
  find_package(TBB REQUIRED)
  target_link_libraries(butai_platform PRIVATE TBB::tbb)
  target_compile_definitions(butai_platform PRIVATE BUTAI_THREADS)
endif()
