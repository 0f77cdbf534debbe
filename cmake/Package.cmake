# Installs the modules, the tool and the manual as a relocatable package, and describes them to CPack.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# All but the tool and the manual, which ./ship has no need of.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME libraries)
add_custom_target(butai_libraries)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/butai")
set(BUTAI_COMPONENTS ${BUTAI_MODULES})
if(TARGET butai_butai)
  list(APPEND BUTAI_COMPONENTS butai)
endif()

# Each module has its own export, so that using one asks for no library that only another needs.
# What a module needs is read from what it links: the namespace of a target is the name of its package.
set(BUTAI_NEEDS "")
foreach(module IN LISTS BUTAI_COMPONENTS)
  set_target_properties(butai_${module} PROPERTIES EXPORT_NAME ${module})
  add_dependencies(butai_libraries butai_${module})
  install(TARGETS butai_${module} EXPORT butai-${module} INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(EXPORT butai-${module} NAMESPACE butai:: DESTINATION "${package_folder}" FILE ${module}-targets.cmake)

  get_target_property(links butai_${module} INTERFACE_LINK_LIBRARIES)
  list(FILTER links EXCLUDE REGEX "BUILD_INTERFACE")
  string(REGEX MATCHALL "[A-Za-z0-9_]+::[A-Za-z0-9_]+" packages "${links}")
  set(modules ${packages})
  list(FILTER modules INCLUDE REGEX "^butai::")
  list(TRANSFORM modules REPLACE "^butai::" "")
  list(FILTER packages EXCLUDE REGEX "^butai::")
  list(TRANSFORM packages REPLACE "::.*" "")
  string(APPEND BUTAI_NEEDS "set(_butai_${module}_modules \"${modules}\")\nset(_butai_${module}_packages \"${packages}\")\n")
endforeach()

configure_package_config_file(cmake/butai-config.cmake.in butai-config.cmake INSTALL_DESTINATION "${package_folder}"
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
# A program written for one release works with every later one.
write_basic_package_version_file(butai-config-version.cmake COMPATIBILITY AnyNewerVersion)
file(GLOB scripts CONFIGURE_DEPENDS cmake/Butai*.cmake)
install(FILES "${PROJECT_BINARY_DIR}/butai-config.cmake" "${PROJECT_BINARY_DIR}/butai-config-version.cmake" ${scripts}
  LICENSE DESTINATION "${package_folder}")
install(DIRECTORY cmake/find web DESTINATION "${package_folder}")
install(DIRECTORY include/butai TYPE INCLUDE)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME tools)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
if(TARGET butai_tool)
  install(TARGETS butai_tool)
  if(WIN32)
    set(dll_folders ${CMAKE_PREFIX_PATH})
    list(TRANSFORM dll_folders APPEND /bin)
    install(CODE "
      set(CMAKE_OBJDUMP [==[${CMAKE_OBJDUMP}]==])
      set(CMAKE_CXX_COMPILER [==[${CMAKE_CXX_COMPILER}]==])
      include([==[${PROJECT_SOURCE_DIR}/cmake/ButaiFindDlls.cmake]==])
      butai_find_dlls(dlls [==[$<TARGET_FILE:butai_tool>]==] [==[$<TARGET_FILE_DIR:butai_tool>;${dll_folders}]==])
      file(INSTALL \${dlls} DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}\" FOLLOW_SYMLINK_CHAIN)")
  endif()
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(CPACK_PACKAGE_CONTACT "The Butai maintainers")
set(CPACK_PACKAGE_VENDOR Butai)
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_GENERATOR TGZ)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
elseif(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The libraries, their headers, the butai tool and the manual.")
  # The libraries are static, so a game links all that they do.
  file(STRINGS "${PROJECT_SOURCE_DIR}/scripts/packages/run.txt" depends REGEX "^[a-z]")
  list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
endif()
include(CPack)
