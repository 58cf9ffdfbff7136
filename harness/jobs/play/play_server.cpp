#include "harness/jobs/play/play_server.hpp"

#include "harness/base/support/interrupt.hpp"
#include "harness/jobs/play/move_guide.hpp"
#include "harness/jobs/play/person.hpp"
#include "harness/runs/report/fight_data.hpp"
#include "harness/runs/runner/notes.hpp"
#include "harness/runs/runner/replay_folder.hpp"

namespace icebreaker {
namespace {

std::string analysis_path(std::size_t game) { return concat("/analysis/", game + 1); }

ReplayLabels replay_labels(const GameOrder& order) {
  return {{order.entrants.p1.name(), order.entrants.p2.name()}, order.game.characters};
}

}  // namespace

std::string champion_at(int strength) {
  return strength < full_strength ? concat("icebreaker:strength=", strength) : "icebreaker";
}

PlayServer::PlayServer(Config config, Catalogue& catalogue, int port, Notify notify)
    : config_(std::move(config)),
      catalogue_(catalogue),
      notify_(std::move(notify)),
      seating_(config_.venue),
      page_(port, [this](std::string_view path) { return page_at(path); }) {
  // A damaged file is named now, and not when its character is chosen.
  std::set<std::string> characters;
  for (const GameSpec& game : config_.games) {
    characters.insert({game.characters.p1, game.characters.p2});
    find_design(game.characters, config_.venue);
    keep_characters(config_.folder, game, catalogue_);
  }
  check_art(characters, config_.venue);
}

void PlayServer::run() {
  try {
    while (true) {
      const PageConnection::Choice choice = page_.wait_for_choice();
      if (choice.level < config_.levels.size() && choice.game < config_.games.size())
        play(order_for(choice));
    }
  } catch (const Interrupted&) {
    page_.stop(history_);
    throw;
  }
}

std::optional<std::string> PlayServer::page_at(std::string_view path) {
  if (path == "/") return play_page(menu());
  for (std::size_t game = 0; game < kept_.size(); ++game) {
    if (path != analysis_path(game)) continue;
    const auto& [file, order] = kept_[game];
    try {
      return viewer_page({file, parse_replay(read_file(file, max_replay_bytes)),
                          matchup_for(order.game, catalogue_)},
                         replay_labels(order), notify_);
    } catch (const InputError& error) {
      notify_(error.what());
    }
  }
  return std::nullopt;
}

Json PlayServer::menu() const {
  Json json{{"levels", Json::array()},
            {"level", config_.first_level},
            {"games", Json::array()},
            {"folder", config_.folder.string()}};
  for (const Level& level : config_.levels) {
    json["levels"].push_back(
        {{"name", level.name}, {"strength", level.strength ? Json(*level.strength) : Json()}});
  }
  for (const GameSpec& game : config_.games) json["games"].push_back(game.label());
  return json;
}

GameOrder PlayServer::order_for(const PageConnection::Choice& choice) {
  const GameSpec& game = config_.games[choice.game];
  GameOrder order{.number = games_begun_++,
                  .game = config_.side == Side::p1 ? game : game.swapped()};
  order.seed = derive_seed(config_.seed, order.number);
  // The bot is told what the official server would tell it.
  order.entrants[config_.side] = {.typed = "you", .shown_name = "Keyboard"};
  const Level& level = config_.levels[choice.level];
  order.entrants[other(config_.side)] =
      level.strength && choice.strength ? find_entrant(champion_at(*choice.strength), config_.venue)
                                        : level.bot;
  return order;
}

void PlayServer::play(const GameOrder& order) {
  const Side side = config_.side;
  GameSetup setup{matchup_for(order.game, catalogue_),
                  {order.entrants.p1.shown_name, order.entrants.p2.shown_name},
                  order.seed};
  PageMedia media(setup.matchup, config_.venue);
  const PerSide<Character>& characters = setup.matchup.characters;
  page_.begin_game({{"kind", "begin"},
                    {"art", media.art_json()},
                    {"fight", fight_header_json(replay_labels(order), setup.matchup)},
                    {"side", side},
                    {"rounds", setup.matchup.rounds},
                    {"round_frames", setup.matchup.round_frames},
                    {"plain_names", {plain_names(characters.p1), plain_names(characters.p2)}},
                    {"moves", move_list(characters[side])}});
  Replay replay = empty_replay(setup.matchup);
  growing_replay_.reset();
  const auto save_so_far = [&] {
    GameRecord so_far{order.number, {.digest = digest_of(replay)}};
    // An earlier game that began alike has these rounds already, and must not grow into this one.
    if (growing_replay_ || !find_replay(config_.folder, order, so_far))
      growing_replay_ = save(order, so_far, replay);
  };
  GameRecord record{order.number};
  try {
    PersonSeat person(page_);
    ThreadedSeat bot(seating_.seat_for(order, other(side)), [this] { page_.poll(); });
    PersonScreen screen({page_, setup.matchup, side, media, bot, save_so_far});
    setup.onlooker = &screen;
    PerSide<Seat*> seats{&bot, &bot};
    seats[side] = &person;
    record.result = play_game(setup, seats, &replay);
  } catch (const Interrupted&) {
    record.result.digest = digest_of(replay);
    keep(order, record, replay);
    throw;
  }
  keep(order, record, replay);
  page_.end_game({{"kind", "end"}, {"games", history_}});
}

void PlayServer::keep(const GameOrder& order, GameRecord& record, const Replay& replay) {
  const ReplayLabels labels = replay_labels(order);
  Json game{{"names", Json::array({labels.names.p1, labels.names.p2})},
            {"opponent", labels.names[other(config_.side)]},
            {"rounds", Json::array()}};
  for (const RoundResult& round : record.result.rounds)
    game["rounds"].push_back({round.hp.p1, round.hp.p2});
  if (const std::optional<fs::path> file = save(order, record, replay)) {
    notify_("The replay is " + file->string());
    game.update({{"file", file->string()},
                 {"analysis", analysis_path(kept_.size())},
                 {"command", view_command(*file, order.game, config_.folder, config_.venue)}});
    kept_.push_back({*file, order});
  }
  if (const std::optional<Fault>& fault = record.result.fault) {
    game["fault"] = concat(order.entrants[fault->side].name(), " ", fault->cause);
    notify_(concat("The game was stopped: ", game["fault"].get<std::string>()));
  }
  history_.push_back(std::move(game));
}

std::optional<fs::path> PlayServer::save(const GameOrder& order, GameRecord& record,
                                         const Replay& replay) {
  attach_replay(record, replay);
  if (!growing_replay_) return keep_replay(config_.folder, order, record);
  write_file(*growing_replay_, record.replay);
  if (!record.notes.empty()) write_file(notes_path(*growing_replay_), record.notes);
  return growing_replay_;
}

}  // namespace icebreaker
