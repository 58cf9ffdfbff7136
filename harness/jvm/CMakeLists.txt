icebreaker_add_folder(
  SOURCES jar_files.cpp jar_seat.cpp java_log.cpp
  USES sandbox)
