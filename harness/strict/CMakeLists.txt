find_library(SECCOMP_LIBRARY seccomp REQUIRED)
icebreaker_add_folder(
  SOURCES agent_process.cpp agent_process_seat.cpp watchdog.cpp
  USES sandbox
  LIBRARIES ${SECCOMP_LIBRARY} Threads::Threads rt)
