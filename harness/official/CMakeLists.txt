icebreaker_add_folder(
  SOURCES server.cpp
  USES entry games)
