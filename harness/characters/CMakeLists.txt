icebreaker_add_folder(
  SOURCES frame_data.cpp warnings.cpp
  USES agents)
