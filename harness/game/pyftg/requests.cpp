#include "harness/game/pyftg/requests.hpp"

#include "harness/game/pyftg/proto3.hpp"

namespace icebreaker::pyftg {
namespace {

constexpr std::array key_fields{
    std::pair{KeyField::a, key::a},         std::pair{KeyField::b, key::b},
    std::pair{KeyField::c, key::c},         std::pair{KeyField::up, key::up},
    std::pair{KeyField::right, key::right}, std::pair{KeyField::down, key::down},
    std::pair{KeyField::left, key::left}};

}  // namespace

std::string encode(const PlayerRequest& request) {
  return Writer()
      .number(InitializeField::player_number, request.side == Side::p1)
      .text(InitializeField::player_name, request.name)
      .bytes();
}

PlayerRequest read_player_request(std::string_view body) {
  using Is = InitializeField;
  PlayerRequest request;
  for_each_field(body, [&](Field& field) {
    if (field.name<Is>() == Is::player_number) request.side = field.flag() ? Side::p1 : Side::p2;
    if (field.name<Is>() == Is::player_name) request.name = field.bytes();
  });
  return request;
}

std::string encode(const GamesRequest& request) {
  return Writer()
      .text(RunGameField::character_1, request.characters.p1)
      .text(RunGameField::character_2, request.characters.p2)
      .text(RunGameField::player_1, request.players.p1)
      .text(RunGameField::player_2, request.players.p2)
      .number(RunGameField::game_number, request.games)
      .bytes();
}

GamesRequest read_games_request(std::string_view body) {
  using Is = RunGameField;
  GamesRequest request;
  for_each_field(body, [&](Field& field) {
    switch (field.name<Is>()) {
      case Is::character_1: request.characters.p1 = field.bytes(); break;
      case Is::character_2: request.characters.p2 = field.bytes(); break;
      case Is::player_1: request.players.p1 = field.bytes(); break;
      case Is::player_2: request.players.p2 = field.bytes(); break;
      case Is::game_number: request.games = field.integer(); break;
      default: break;
    }
  });
  return request;
}

std::string encode(const SpectatorRequest& request) {
  return Writer()
      .number(SpectateField::frame_data_flag, request.frames)
      .number(SpectateField::screen_data_flag, request.screen)
      .number(SpectateField::audio_data_flag, request.audio)
      .number(SpectateField::keep_alive, request.keep_alive)
      .bytes();
}

SpectatorRequest read_spectator_request(std::string_view body) {
  using Is = SpectateField;
  SpectatorRequest request;
  for_each_field(body, [&](Field& field) {
    switch (field.name<Is>()) {
      case Is::frame_data_flag: request.frames = field.flag(); break;
      case Is::screen_data_flag: request.screen = field.flag(); break;
      case Is::audio_data_flag: request.audio = field.flag(); break;
      case Is::keep_alive: request.keep_alive = field.flag(); break;
      default: break;
    }
  });
  return request;
}

std::string encode_key(Key key) {
  Writer writer;
  for (const auto& [field, bit] : key_fields) writer.number(field, (key & bit) != 0);
  return writer.bytes();
}

Key read_key(std::string_view body) {
  Key held = key::none;
  for_each_field(body, [&](Field& field) {
    for (const auto& [name, bit] : key_fields) {
      if (field.name<KeyField>() == name && field.flag()) held |= bit;
    }
  });
  return held;
}

std::string encode_reply(const std::optional<std::string>& refusal) {
  return Writer()
      .number(ResponseField::status_code, refusal.has_value())
      .text(ResponseField::response_message, refusal.value_or("Success"))
      .bytes();
}

std::optional<std::string> read_reply(std::string_view body) {
  using Is = ResponseField;
  bool failed = false;
  std::string reason;
  for_each_field(body, [&](Field& field) {
    if (field.name<Is>() == Is::status_code) failed = field.flag();
    if (field.name<Is>() == Is::response_message) reason = field.bytes();
  });
  return failed ? std::optional(reason) : std::nullopt;
}

}  // namespace icebreaker::pyftg
