find_package(ButaiUtfcpp REQUIRED)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
butai_add_module(text PUBLIC butai::core butai::platform PRIVATE $<BUILD_INTERFACE:ButaiUtfcpp::utfcpp>
  $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
