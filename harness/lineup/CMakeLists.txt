icebreaker_add_folder(
  SOURCES entrant.cpp installation.cpp python_bot.cpp submissions.cpp
  USES catalogue)
if(NOT SKBUILD)
  target_sources(icebreaker_lineup PRIVATE installation_version.cpp)
  target_link_libraries(icebreaker_lineup PUBLIC icebreaker_archive)
endif()
