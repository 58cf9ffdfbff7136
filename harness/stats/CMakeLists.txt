icebreaker_add_folder(
  SOURCES intervals.cpp rating.cpp sprt.cpp
  USES simulator
  LIBRARIES Eigen3::Eigen)
