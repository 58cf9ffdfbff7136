#include "harness/game/jvm/jar_seat.hpp"

#include <boost/endian/conversion.hpp>
#include <sstream>

#include "harness/game/jvm/jar_files.hpp"
#include "harness/game/jvm/java_log.hpp"
#include "harness/game/sandbox/bot_limits.hpp"
#include "harness/game/sound/audio_data.hpp"

namespace icebreaker {
namespace {

// Starting the JVM and the engine is not the jar's time.
constexpr std::chrono::seconds start_up_allowance{20};

std::string numbers(std::initializer_list<int> values) {
  std::string bytes;
  for (const int value : values) {
    std::array<unsigned char, 4> stored{};
    boost::endian::store_big_s32(stored.data(), value);
    bytes.append(stored.begin(), stored.end());
  }
  return bytes;
}

std::string text(const std::string& value) {
  return numbers({static_cast<int>(value.size())}) + value;
}

std::uint32_t checksum_of(const State& state) {
  std::uint32_t checksum = 0;
  for (const Side side : both_sides) {
    const Fighter& f = state.fighters[side];
    for (const int value : {f.hp, f.energy, f.x, f.y, index_of(f.action)})
      checksum = 31 * checksum + value;
  }
  return checksum;
}

void give_characters(const BotProcess& process, const PerSide<Character>& characters) {
  for (const Side side : both_sides)
    write_character(process.sandbox().given() / "data/characters", characters[side]);
}

}  // namespace

JarSeat::JarSeat(Installation installation, fs::path jar, HostSetup setup)
    : installation_(std::move(installation)), jar_(std::move(jar)), setup_(std::move(setup)) {}

JarSeat::JarSeat(Installation installation, std::shared_ptr<BotProcess> python, HostSetup setup,
                 bool listens)
    : installation_(std::move(installation)),
      setup_(std::move(setup)),
      process_(std::move(python)),
      may_listen_(listens) {}

std::vector<std::string> JarSeat::host_command(const Installation& installation,
                                               const Sandbox& sandbox, const fs::path& links) {
  return {fs::canonical(java_program()),
          "-Xmx1g",
          "-XX:+UseSerialGC",
          "-XX:-UsePerfData",
          "-Djava.awt.headless=true",
          "-Djava.io.tmpdir=" + sandbox.temporary_folder().string(),
          "-cp",
          installation.link_class_path(links),
          "icebreaker.host.Host"};
}

std::shared_ptr<BotProcess> JarSeat::start_jvm(const fs::path& jar) const {
  SandboxSetup files = setup_.sandbox;
  if (!jar.empty()) share_jars({jar}, installation_, files);
  allow_java(installation_, files);
  auto sandbox = std::make_unique<Sandbox>(std::move(files));
  const fs::path top = sandbox->folder().top();
  make_folder(top / "data/aiData");
  fs::create_directory_symlink(sandbox->given() / "data/characters", top / "data/characters");
  Launch launch{.command = host_command(installation_, *sandbox, top),
                .folder = sandbox->folder().place()};
  sandbox->log_files_of(launch);
  return std::make_shared<BotProcess>(std::move(sandbox), std::move(launch), "its JVM", side_);
}

void JarSeat::begin_game(const GameData& game, const Matchup& matchup, Side side,
                         std::uint64_t /*seed*/) {
  side_ = side;
  name_ = game.agent_names[side];
  screen_.reset();
  hearing_.reset();
  matchup_ = matchup;
  answer_ = {};
  is_idle_ = false;
  if (!process_) process_ = start_jvm(jar_);
  if (has_played_) process_->begin_game(side);
  start_engine(game);
  load_bot();
}

void JarSeat::load_bot() {
  enum Wants : std::uint8_t { undelayed_frames = 1, sound = 2, screen = 4 };
  const Venue& venue = setup_.venue;
  const int wants =
      call(*process_, "L" + numbers({setup_.blind ? 1 : 0, venue.undelayed ? 1 : 0}), "initialize")
          .value;
  sees_the_present_ = (wants & undelayed_frames) != 0 && venue.undelayed;
  const bool is_7 = !has_break_;
  if ((wants & sound) != 0 && may_listen_)
    hearing_.emplace(matchup_, venue, is_7 ? SoundMaker::generator : SoundMaker::engine);
  if ((wants & screen) != 0)
    screen_.emplace(matchup_, venue, is_7 ? WindowStyle::Version::v7 : WindowStyle::Version::v4_50);
}

void JarSeat::start_engine(const GameData& game) {
  give_characters(*process_, matchup_.characters);
  engine_requests_ = {
      "G" + numbers({static_cast<int>(side_)}) + text(game.agent_names.p1) +
      text(game.agent_names.p2) + text(matchup_.characters.p1.name) +
      text(matchup_.characters.p2.name) +
      numbers({game.matchup.start_hp.p1, game.matchup.start_hp.p2, matchup_.knockouts ? 1 : 0,
               matchup_.round_frames, matchup_.rounds})};
  const bool bot_has_run = std::exchange(has_played_, true) || jar_.empty();
  try {
    has_break_ = call(*process_, engine_requests_.front(), "initialize").value != 0;
  } catch (const SeatFault& stopped) {
    if (bot_has_run) throw;
    const std::string said = process_->output();
    throw InputError("The official engine could not be run without a display: ",
                     stopped.fault.cause, ". ", trimmed(said.substr(0, said.find("\tat "))),
                     "\nJars need a whole FightingICE folder, of 4.50 or later, and a Java that "
                     "runs it.");
  }
}

void JarSeat::begin_round() {
  if (screen_) screen_->begin_round();
  if (hearing_) hearing_->begin_round();
  call(*process_, engine_requests_.emplace_back("R"), "the start of a round");
}

// The jar thinks here rather than beside its opponent, so that each worker keeps to one core.
void JarSeat::announce(const Announcement& announcement) {
  answer_.thought.reset();
  if (announcement.present == nullptr && !has_break_) return;
  const Reply reply = announcement.present == nullptr
                          ? call(*process_, "B" + screen_number(), "processing")
                          : play_frame('F', announcement);
  answer_ = {static_cast<Key>(reply.value), reply.thought};
}

void JarSeat::miss(const Announcement& announcement) {
  if (announcement.present != nullptr) play_frame('M', announcement);
}

std::string JarSeat::screen_number() const { return numbers({screen_ ? screen_->number() : 0}); }

JarSeat::Reply JarSeat::play_frame(char request, const Announcement& announcement) {
  const State& state = *announcement.present;
  if (screen_) screen_->see(state);
  if (hearing_) hearing_->see(announcement);
  const std::string keys = numbers({last_keys(state).p1, last_keys(state).p2});
  engine_requests_.push_back("M" + keys);
  std::string whole = request + keys + screen_number();
  if (hearing_ && request == 'F') {
    std::array<float, size_of(AudioForm::raw)> raw;
    write_audio(hearing_->heard(), hearing_->maker(), AudioForm::raw, raw);
    whole += bytes_in(raw);
  }
  const Reply reply = call(*process_, whole, "processing");
  if (reply.checksum == checksum_of(state)) return reply;
  if (engine_agrees_without_the_bot(state))
    process_->fail(concat("changed the game's engine or its data, at frame ", state.frame - 1));
  throw SeatFault({.side = side_,
                   .cause = concat("could not be shown the fight: the official engine in its JVM "
                                   "differs from the referee at frame ",
                                   state.frame - 1, ". Jars need an unmodified engine"),
                   .excused = true});
}

bool JarSeat::engine_agrees_without_the_bot(const State& state) {
  const std::shared_ptr<BotProcess> clean = start_jvm({});
  give_characters(*clean, matchup_.characters);
  std::uint32_t checksum = 0;
  for (const std::string& request : engine_requests_)
    checksum = call(*clean, request, "initialize").checksum;
  return checksum == checksum_of(state);
}

void JarSeat::end_round(const RoundResult& result) {
  call(*process_, "E" + numbers({result.hp.p1, result.hp.p2, result.frames}), "roundEnd");
}

void JarSeat::end_game() {
  is_idle_ = call(*process_, "C", "close").value == 0;
  process_->require_room();
}

std::vector<Warning> JarSeat::warnings() const {
  std::istringstream log(process_->output());
  std::vector<Warning> warnings = warnings_in(log, name_, side_, false);
  if (sees_the_present_) warnings.push_back({side_, undelayed_deed});
  return warnings;
}

std::set<fs::path> JarSeat::files_loaded() {
  const Sandbox& sandbox = process_->sandbox();
  const fs::path java = java_home();
  const fs::path data = sandbox.folder().place() / "data/aiData";
  const std::vector<fs::path> folders = own_data_folders(jar_, installation_);
  std::set<fs::path> files(folders.begin(), folders.end());
  files.insert(jar_);
  for (const fs::path& folder : folders) {
    std::error_code unreadable;
    for (fs::recursive_directory_iterator entry(folder, unreadable), end;
         entry != end && files.size() < bot_limit::written_files; entry.increment(unreadable)) {
      if (fs::is_regular_file(entry->symlink_status()) && !is_hidden(*entry)) files.insert(*entry);
    }
  }
  for (const fs::path& file : sandbox.files_loaded()) {
    if (!is_inside(file, java)) files.insert(file);
    // It may have listed the folder to find the file.
    const fs::path seen = sandbox.folder().seen_as(file.parent_path());
    if (seen != data && is_inside(seen, data)) files.insert(file.parent_path());
  }
  return files;
}

// Before its reply, the bot may ask for any number of pictures.
BotProcess::Reply JarSeat::call_with_pictures(BotProcess& process, const std::string& request,
                                              std::string_view during) {
  const std::chrono::milliseconds allowed =
      setup_.patience + (during == "initialize" ? start_up_allowance : std::chrono::seconds());
  Timeout patience(allowed);
  BotProcess::Reply reply = process.call(request, during, allowed);
  while (reply.body.starts_with('?')) {
    const std::optional<std::string> picture =
        screen_ ? screen_->picture(std::string_view(reply.body).substr(1)) : std::nullopt;
    if (!picture) process.fail(concat("wrote to the referee's pipe in ", during));
    if (patience.expired())
      process.fail(concat("hung: it went on asking for pictures in ", during));
    const BotProcess::Reply more = process.call(*picture, during, allowed);
    reply = {more.body, reply.waited + more.waited, reply.own_time + more.own_time,
             reply.childrens_time + more.childrens_time};
  }
  return reply;
}

JarSeat::Reply JarSeat::call(BotProcess& process, const std::string& request,
                             std::string_view during) {
  const BotProcess::Reply reply = call_with_pictures(process, request, during);
  if (reply.body.starts_with('!'))
    process.fail(concat(explain_java_error(reply.body.substr(1), name_), ", in ", during));
  if (reply.body.size() != 13) process.fail(concat("wrote to the referee's pipe in ", during));
  const auto* data = reinterpret_cast<const unsigned char*>(&reply.body[1]);
  // The JVM's compiler and collector are not the bot's, so the host times the bot's own thread. It
  // gives -1 for a bot that has started others.
  const std::chrono::microseconds on_its_thread(boost::endian::load_big_s32(data + 8));
  const std::chrono::nanoseconds thought = on_its_thread.count() < 0
                                               ? reply.own_time + reply.childrens_time
                                           : jar_.empty() ? on_its_thread + reply.own_time
                                                          : on_its_thread + reply.childrens_time;
  return {boost::endian::load_big_s32(data), boost::endian::load_big_u32(data + 4),
          reply.at_most_waited(thought)};
}

}  // namespace icebreaker
