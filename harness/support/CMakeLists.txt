icebreaker_add_folder(HOT
  SOURCES crash.cpp descriptor.cpp files.cpp interrupt.cpp process.cpp scratch_folder.cpp
    writing.cpp
  USES simulator)
