icebreaker_add_folder(
  SOURCES entrant.cpp installation.cpp
  USES archive catalogue)
