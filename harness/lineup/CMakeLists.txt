icebreaker_add_folder(
  SOURCES entrant.cpp installation.cpp python_bot.cpp submission.cpp
  USES catalogue)
if(NOT SKBUILD)
  target_sources(icebreaker_lineup PRIVATE bot_search.cpp installation_version.cpp python_source.cpp submissions.cpp)
  target_link_libraries(icebreaker_lineup PUBLIC icebreaker_archive)
endif()
