icebreaker_add_folder(
  SOURCES combo_line.cpp combos.cpp frame_data.cpp move_list.cpp warnings.cpp
  USES agents support)
