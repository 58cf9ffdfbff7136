find_library(ZIP_LIBRARY zip REQUIRED)
icebreaker_add_folder(
  SOURCES archive.cpp
  USES agents support
  LIBRARIES ${ZIP_LIBRARY})
