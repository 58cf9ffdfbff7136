#include "harness/jobs/play/play_server.hpp"

#include "harness/base/support/interrupt.hpp"
#include "harness/game/referee/seat.hpp"
#include "harness/jobs/characters/frame_data.hpp"
#include "harness/jobs/play/page_media.hpp"
#include "harness/jobs/serve/threaded_seat.hpp"
#include "harness/runs/report/fight_data.hpp"
#include "harness/runs/runner/notes.hpp"
#include "harness/runs/runner/replay_folder.hpp"

namespace icebreaker {
namespace {

std::string analysis_path(std::size_t game) { return concat("/analysis/", game + 1); }

ReplayLabels replay_labels(const GameOrder& order) {
  return {{order.entrants.p1.name(), order.entrants.p2.name()}, order.game.characters};
}

// A person at the page. Giving up is a fault.
class PersonSeat : public Seat {
 public:
  PersonSeat(PageConnection& page, Side side) : page_(page), side_(side) {}

  void begin_game(const GameData& /*game*/, const Matchup& /*matchup*/, Side /*side*/,
                  std::uint64_t /*seed*/) override {}
  void announce(const Announcement& /*announcement*/) override {}
  void end_game() override {}

  Answer answer() override {
    const std::optional<Key> key = page_.next_key();
    if (!key) throw SeatFault({side_, Rule::runs, "gave up"});
    return {*key};
  }

  // The last frame stays, so that the person can see who won.
  void end_round(const RoundResult& /*result*/) override {
    constexpr int held_frames = 3 * frames_per_second / 2;
    for (int frame = 0; frame < held_frames; ++frame) answer();
  }

 private:
  PageConnection& page_;
  Side side_;
};

// As in the official game, a person sees each frame with no delay.
class PersonScreen : public Onlooker {
 public:
  PersonScreen(PageConnection& page, const Matchup& matchup, PageMedia& media,
               std::function<void()> after_round)
      : page_(page), matchup_(matchup), media_(media), after_round_(std::move(after_round)) {}

  void begin_round(int number) override {
    round_ = number;
    media_.begin_round();
    see(opening_state(matchup_), {});
  }

  void see(const State& present, std::span<const Contact> contacts) override {
    describe_frame(present, matchup_, numbers_);
    Json blows = Json::array();
    add_blows(blows, present.frame - 1, contacts, matchup_);
    Json message{{"kind", "frame"},
                 {"round", round_},
                 {"number", present.frame - 1},
                 {"is_last", round_over(present, matchup_)},
                 {"numbers", numbers_},
                 {"blows", std::move(blows)}};
    media_.add_to(message, present);
    page_.show_frame(std::move(message));
  }

  void end_round(const RoundResult& /*result*/) override { after_round_(); }

 private:
  PageConnection& page_;
  const Matchup& matchup_;
  PageMedia& media_;
  std::function<void()> after_round_;
  int round_ = 0;
  std::vector<int> numbers_;
};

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
  }
  check_art(characters, config_.venue);
}

void PlayServer::run() {
  while (true) {
    const PageConnection::Choice choice = page_.wait_for_choice();
    if (choice.level < config_.levels.size() && choice.game < config_.games.size())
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
                         replay_labels(order), notify_);
    } catch (const InputError& error) {
      notify_(error.what());
    }
  }
  return std::nullopt;
}

Json PlayServer::menu() const {
  Json json{{"levels", Json::array()}, {"level", config_.first_level}, {"games", Json::array()}};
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
  page_.begin_game({{"kind", "begin"},
                    {"art", media.art_json()},
                    {"fight", fight_header_json(replay_labels(order), setup.matchup)},
                    {"moves", tables_json({move_list(setup.matchup.characters[side])})}});
  Replay replay = empty_replay(setup.matchup);
  growing_replay_.reset();
  PersonSeat person(page_, side);
  PersonScreen screen(page_, setup.matchup, media, [&] {
    GameRecord so_far{order.number, {.digest = digest_of(replay)}};
    // An earlier game that began alike has these rounds already, and must not grow into this one.
    if (growing_replay_ || !find_replay(config_.folder, order, so_far))
      growing_replay_ = save(order, so_far, replay);
  });
  setup.onlooker = &screen;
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
  const ReplayLabels labels = replay_labels(order);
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
  if (!growing_replay_) return keep_replay(config_.folder, order, record);
  write_file(*growing_replay_, record.replay);
  if (!record.notes.empty()) write_file(notes_path(*growing_replay_), record.notes);
  return growing_replay_;
}

}  // namespace icebreaker
