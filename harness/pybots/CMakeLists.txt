icebreaker_add_folder(
  SOURCES function_seat.cpp interpreter.cpp py4j_seat.cpp pyftg_seat.cpp python_seat.cpp
  USES jvm pyftg)
