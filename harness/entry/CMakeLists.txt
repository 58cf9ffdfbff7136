icebreaker_add_folder(
  SOURCES check.cpp class_file.cpp new_project.cpp package.cpp script.cpp trace.cpp
  USES jvm strict
  LIBRARIES fmt::fmt)
