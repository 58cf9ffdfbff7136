icebreaker_add_folder(
  SOURCES fight_data.cpp pages.cpp
  USES analysis games tables
  LIBRARIES ZLIB::ZLIB)
