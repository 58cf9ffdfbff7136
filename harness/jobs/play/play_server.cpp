#include "harness/jobs/play/play_server.hpp"

#include "harness/base/support/interrupt.hpp"
#include "harness/jobs/characters/frame_data.hpp"
#include "harness/jobs/play/person_seat.hpp"
#include "harness/jobs/serve/threaded_seat.hpp"
#include "harness/runs/runner/notes.hpp"
#include "harness/runs/runner/replay_folder.hpp"

namespace icebreaker {
namespace {

std::string analysis_path(std::size_t game) { return concat("/analysis/", game + 1); }

ReplayLabels billing_of(const GameOrder& order) {
  return {{order.entrants.p1.name(), order.entrants.p2.name()}, order.game.characters};
}

}  // namespace

PlayServer::PlayServer(Offer offer, Catalogue& catalogue, int port, Notify notify)
    : offer_(std::move(offer)),
      catalogue_(catalogue),
      notify_(std::move(notify)),
      seating_(offer_.venue),
      page_(port, [this](std::string_view path) { return page_at(path); }) {}

void PlayServer::run() {
  while (true) {
    const PageConnection::Choice choice = page_.wait_for_choice();
    if (choice.level < offer_.levels.size() && choice.game < offer_.games.size())
      play(order_for(choice));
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
                         billing_of(order), notify_);
    } catch (const InputError& error) {
      notify_(error.what());
    }
  }
  return std::nullopt;
}

Json PlayServer::menu() const {
  Json json{{"levels", Json::array()}, {"level", offer_.first_level}, {"games", Json::array()}};
  for (const Level& level : offer_.levels) json["levels"].push_back(level.name);
  for (const GameSpec& game : offer_.games) json["games"].push_back(game.label());
  return json;
}

GameOrder PlayServer::order_for(const PageConnection::Choice& choice) {
  const GameSpec& game = offer_.games[choice.game];
  GameOrder order{.number = games_begun_++,
                  .game = offer_.side == Side::p1 ? game : game.swapped()};
  order.seed = derive_seed(offer_.seed, order.number);
  // The bot is told what the official server would tell it.
  order.entrants[offer_.side] = {.typed = "you", .shown_name = "Keyboard"};
  order.entrants[other(offer_.side)] = offer_.levels[choice.level].bot;
  return order;
}

void PlayServer::play(const GameOrder& order) {
  const Side side = offer_.side;
  GameSetup setup{matchup_for(order.game, catalogue_),
                  {order.entrants.p1.shown_name, order.entrants.p2.shown_name},
                  order.seed};
  page_.begin_game({{"kind", "begin"},
                    {"fight", billing_json(billing_of(order), setup.matchup)},
                    {"moves", tables_json({move_list(setup.matchup.characters[side])})}});
  Replay replay = empty_replay(setup.matchup);
  growing_replay_.reset();
  PersonSeat person(page_, setup.matchup, side, [&] {
    GameRecord so_far{order.number, {.digest = digest_of(replay)}};
    // An earlier game that began alike has these rounds already, and must not grow into this one.
    if (growing_replay_ || !find_replay(offer_.folder, order, so_far))
      growing_replay_ = save(order, so_far, replay);
  });
  setup.onlooker = &person.screen();
  GameRecord record{order.number};
  try {
    ThreadedSeat bot(seating_.seat_for(order, other(side)));
    PerSide<Seat*> seats{&bot, &bot};
    seats[side] = &person;
    record.result = play_game(setup, seats, &replay);
  } catch (const Interrupted&) {
    record.result.digest = digest_of(replay);
    static_cast<void>(keep(order, record, replay));
    throw;
  }
  Json ending = keep(order, record, replay);
  for (const RoundResult& round : record.result.rounds)
    ending["rounds"].push_back({round.hp.p1, round.hp.p2});
  if (const std::optional<Fault>& fault = record.result.fault) {
    ending["fault"] = concat(order.entrants[fault->side].name(), " ", fault->cause);
    notify_(concat("The game was stopped: ", ending["fault"].get<std::string>()));
  }
  page_.end_game(ending);
}

Json PlayServer::keep(const GameOrder& order, GameRecord& record, const Replay& replay) {
  const ReplayLabels labels = billing_of(order);
  Json ending{{"kind", "end"},
              {"names", Json::array({labels.names.p1, labels.names.p2})},
              {"rounds", Json::array()}};
  if (const std::optional<fs::path> file = save(order, record, replay)) {
    notify_("The replay is " + file->string());
    ending.update({{"file", file->string()}, {"analysis", analysis_path(kept_.size())}});
    kept_.push_back({*file, order});
  }
  return ending;
}

std::optional<fs::path> PlayServer::save(const GameOrder& order, GameRecord& record,
                                         const Replay& replay) {
  attach_replay(record, replay);
  if (!growing_replay_) return keep_replay(offer_.folder, order, record);
  write_file(*growing_replay_, record.replay);
  if (!record.notes.empty()) write_file(notes_path(*growing_replay_), record.notes);
  return growing_replay_;
}

}  // namespace icebreaker
