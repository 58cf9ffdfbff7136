icebreaker_add_folder(
  SOURCES bench.cpp workloads.cpp
  USES gym learning lineup strict)
