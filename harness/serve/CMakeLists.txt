icebreaker_add_folder(
  SOURCES casting.cpp client.cpp game_logs.cpp lobby.cpp request_games.cpp server.cpp threaded_seat.cpp
    waiting_players.cpp
  USES games pyftg
  LIBRARIES fmt::fmt Threads::Threads)
