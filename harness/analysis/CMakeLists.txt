icebreaker_add_folder(HOT
  SOURCES advice.cpp frame_table.cpp move_label.cpp reenactment.cpp replay_check.cpp review.cpp statistics.cpp
    statistics_report.cpp
  USES referee)
