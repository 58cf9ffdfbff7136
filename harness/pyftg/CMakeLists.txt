find_path(PROTOZERO_HEADERS protozero/pbf_writer.hpp REQUIRED)

icebreaker_add_folder(HOT
  SOURCES attack_book.cpp broadcast.cpp message_reader.cpp messages.cpp network.cpp packets.cpp requests.cpp
    socket_seat.cpp spectators.cpp unread_bytes.cpp
  USES referee
  LIBRARIES fmt::fmt Threads::Threads)
target_include_directories(icebreaker_pyftg SYSTEM PUBLIC ${PROTOZERO_HEADERS})
target_compile_definitions(icebreaker_pyftg PRIVATE BOOST_ASIO_NO_DEPRECATED)
