icebreaker_add_folder(HOT
  SOURCES advice.cpp frame_table.cpp move_label.cpp reenactment.cpp replay_check.cpp
  USES referee)
