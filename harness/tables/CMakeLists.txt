icebreaker_add_folder(
  SOURCES table.cpp
  USES simulator)
target_link_libraries(icebreaker_tables PUBLIC fmt::fmt)
