icebreaker_add_folder(
  SOURCES bench.cpp
  USES lineup strict)
