butai_add_program(viewer butai::butai)

# With no file named, it shows the hero of quest.
if(TARGET quest_art_files)
  add_dependencies(viewer quest_art_files)
  set_property(TARGET viewer PROPERTY BUTAI_SHARED_ASSETS quest/hero.glb)
endif()
