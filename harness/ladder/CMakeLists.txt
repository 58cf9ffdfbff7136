icebreaker_add_folder(
  SOURCES highlights.cpp league.cpp repeats.cpp run_warnings.cpp schedule.cpp standings.cpp summary.cpp
  USES games stats tables)
