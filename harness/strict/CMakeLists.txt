find_library(SECCOMP_LIBRARY seccomp REQUIRED)
icebreaker_add_folder(
  SOURCES strict_child.cpp strict_seat.cpp watchdog.cpp
  USES referee
  LIBRARIES ${SECCOMP_LIBRARY} Threads::Threads rt)
