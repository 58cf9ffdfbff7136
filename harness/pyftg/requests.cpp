#include "harness/pyftg/requests.hpp"

#include "harness/pyftg/proto3.hpp"

namespace icebreaker::pyftg {
namespace {

// By field, from 1.
constexpr std::array key_fields{key::a, key::b, key::c, key::up, key::right, key::down, key::left};

}  // namespace

std::string encode(const PlayerRequest& request) {
  return Writer().number(1, request.side == Side::p1).text(2, request.name).bytes();
}

PlayerRequest read_player_request(std::string_view body) {
  PlayerRequest request;
  for_each_field(body, [&](Field& field) {
    if (field.number() == 1) request.side = field.flag() ? Side::p1 : Side::p2;
    if (field.number() == 2) request.name = field.bytes();
  });
  return request;
}

std::string encode(const GamesRequest& request) {
  return Writer()
      .text(1, request.characters.p1)
      .text(2, request.characters.p2)
      .text(3, request.players.p1)
      .text(4, request.players.p2)
      .number(5, request.games)
      .bytes();
}

GamesRequest read_games_request(std::string_view body) {
  GamesRequest request;
  for_each_field(body, [&](Field& field) {
    switch (field.number()) {
      case 1: request.characters.p1 = field.bytes(); break;
      case 2: request.characters.p2 = field.bytes(); break;
      case 3: request.players.p1 = field.bytes(); break;
      case 4: request.players.p2 = field.bytes(); break;
      case 5: request.games = field.integer(); break;
      default: break;
    }
  });
  return request;
}

std::string encode(const SpectatorRequest& request) {
  return Writer()
      .number(2, request.frames)
      .number(3, request.screen)
      .number(4, request.audio)
      .number(5, request.keep_alive)
      .bytes();
}

SpectatorRequest read_spectator_request(std::string_view body) {
  SpectatorRequest request;
  for_each_field(body, [&](Field& field) {
    switch (field.number()) {
      case 2: request.frames = field.flag(); break;
      case 3: request.screen = field.flag(); break;
      case 4: request.audio = field.flag(); break;
      case 5: request.keep_alive = field.flag(); break;
      default: break;
    }
  });
  return request;
}

std::string encode_key(Key key) {
  Writer writer;
  int field = 0;
  for (const Key bit : key_fields) writer.number(++field, (key & bit) != 0);
  return writer.bytes();
}

Key read_key(std::string_view body) {
  Key held = key::none;
  for_each_field(body, [&](Field& field) {
    if (field.number() <= std::ssize(key_fields) && field.flag())
      held |= key_fields[field.number() - 1];
  });
  return held;
}

std::string encode_reply(const std::optional<std::string>& refusal) {
  return Writer().number(1, refusal.has_value()).text(2, refusal.value_or("Success")).bytes();
}

std::optional<std::string> read_reply(std::string_view body) {
  bool failed = false;
  std::string reason;
  for_each_field(body, [&](Field& field) {
    if (field.number() == 1) failed = field.flag();
    if (field.number() == 2) reason = field.bytes();
  });
  return failed ? std::optional(reason) : std::nullopt;
}

}  // namespace icebreaker::pyftg
