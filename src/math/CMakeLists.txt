find_package(glm REQUIRED)
butai_add_module(math PUBLIC butai::core glm::glm)

# Public, because inline functions are compiled into the game too, and the linker may keep either copy.
if(BUTAI_EXACT_FLOATS)
  target_compile_options(butai_math PUBLIC $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)
endif()
# Lets sqrt be one instruction; no result changes.
target_compile_options(butai_math PUBLIC $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-math-errno>)
