icebreaker_add_folder(
  SOURCES jar_seat.cpp java_log.cpp
  USES lineup referee)
