icebreaker_add_folder(
  SOURCES casting.cpp client.cpp game_logs.cpp lobby.cpp server.cpp
  USES games pyftg
  LIBRARIES fmt::fmt)
