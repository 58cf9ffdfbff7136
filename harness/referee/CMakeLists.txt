icebreaker_add_folder(HOT
  SOURCES native_seat.cpp referee.cpp
  USES catalogue)
