find_package(ButaiToml REQUIRED)
butai_add_module(host PUBLIC butai::stage PRIVATE butai::world butai::text)
butai_link_for_build(butai_host ButaiToml::toml)
