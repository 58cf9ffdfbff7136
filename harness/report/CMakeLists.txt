icebreaker_add_folder(
  SOURCES pages.cpp replay_check.cpp
  USES games tables
  LIBRARIES ZLIB::ZLIB)
