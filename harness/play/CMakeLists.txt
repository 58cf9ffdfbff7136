icebreaker_add_folder(
  SOURCES cabinet.cpp page_server.cpp person_seat.cpp sparring_hall.cpp
  USES characters report serve
  LIBRARIES Threads::Threads)
# Beast takes long to compile, and seldom changes.
set_source_files_properties(page_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
