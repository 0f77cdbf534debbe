butai_add_module(bt PUBLIC butai::fsm)
# Scores must be the same on every machine, and this module doesn't get the flag from butai::math.
target_compile_options(butai_bt PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)
