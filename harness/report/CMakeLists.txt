icebreaker_add_folder(
  SOURCES pages.cpp
  USES analysis games tables
  LIBRARIES ZLIB::ZLIB)
