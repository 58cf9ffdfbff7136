icebreaker_add_folder(HOT
  SOURCES native_seat.cpp policy_seat.cpp referee.cpp round.cpp
  USES catalogue)
