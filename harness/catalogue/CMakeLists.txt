icebreaker_add_folder(
  SOURCES bot_file.cpp catalogue.cpp game_spec.cpp profiles.cpp
  USES native support
  LIBRARIES ${CMAKE_DL_LIBS})
