#include "agents/evolved/chain.hpp"

#include <charconv>

#include "agents/formats/json_file.hpp"
#include "agents/prediction/move_agent.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

int cell_number(std::string_view text, int cells) {
  text = trimmed(text);
  int number = -1;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || number < 0 || number >= cells)
    throw InputError("There is no cell ", in_quotes(text), ". They go from 0 to ", cells - 1, ".");
  return number;
}

Cell parse_cell(std::string_view text, int place, int cells) {
  if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
    if (cell_number(text.substr(0, colon), cells) != place)
      throw InputError("It is labelled with another number. Renumber the cells and their jumps.");
    text.remove_prefix(colon + 1);
  }
  text = trimmed(text);
  if (take_word(text, "do")) return {Cell::Kind::action, find_action(text)};
  if (take_word(text, "hit")) return {Cell::Kind::hit, find_action(text)};
  constexpr std::string_view jump = " else ";
  const std::size_t at = take_word(text, "if") ? lower_case(text).rfind(jump) : std::string::npos;
  if (at == std::string::npos)
    throw InputError("Write 'do ACTION', 'hit ACTION' or 'if CONDITION else CELL'.");
  return {.kind = Cell::Kind::condition,
          .condition = Condition::parse(text.substr(0, at)),
          .otherwise = cell_number(text.substr(at + jump.size()), cells)};
}

class ChainAgent : public MoveAgent {
 public:
  explicit ChainAgent(Parameters& parameters) {
    if (const NamedText* file = parameters.file("program", "chain/program.json", "its cells"))
      chain_ = parse_chain(*file);
    steps_ = parameters.count("steps", 16, {1, max_chain_cells},
                              "the most cells that one decision runs");
  }

 private:
  Action choose(const State& now, const ActionList& options,
                const Deadline& /*deadline*/) override {
    const Position position(now, matchup(), side(), options);
    return run_chain(chain_, position, steps_)
        .value_or(position.airborne() ? Action::air : Action::stand);
  }

  Chain chain_;
  int steps_;
};

}  // namespace

std::optional<Action> run_chain(const Chain& chain, const Position& position, int steps) {
  for (std::size_t at = 0; steps > 0; --steps) {
    const Cell& cell = chain[at];
    at = (at + 1) % chain.size();
    if (cell.kind == Cell::Kind::condition) {
      if (!cell.condition.holds(position, Action::stand)) at = cell.otherwise;
    } else if (position.can(cell.action) &&
               (cell.kind == Cell::Kind::action || position.frames_to_hit(cell.action))) {
      return cell.action;
    }
  }
  return std::nullopt;
}

std::string cell_text(const Cell& cell) {
  if (cell.kind == Cell::Kind::condition)
    return concat("if ", cell.condition.text(), " else ", cell.otherwise);
  return concat(cell.kind == Cell::Kind::hit ? "hit " : "do ", name_of(cell.action));
}

std::string chain_text(const Chain& chain) {
  Json json = envelope(formats::chain);
  for (std::size_t i = 0; i < chain.size(); ++i)
    json["cells"].push_back(concat(i, ": ", cell_text(chain[i])));
  return json_text(json, 2) + "\n";
}

Chain parse_chain(const NamedText& file) {
  const Json cells = parse_json_file(file, formats::chain)["cells"];
  if (!cells.is_array() || cells.empty() || cells.size() > max_chain_cells)
    throw InputError(file.name, " needs \"cells\": a list of from 1 to ", max_chain_cells,
                     " lines.");
  Chain chain;
  for (const Json& line : cells) {
    try {
      chain.push_back(parse_cell(line.is_string() ? line.get<std::string>() : "",
                                 static_cast<int>(chain.size()), static_cast<int>(cells.size())));
    } catch (const InputError& error) {
      throw InputError(file.name, ", cell ", chain.size(), ": ", error.what());
    }
  }
  return chain;
}

std::unique_ptr<Agent> make_chain(Parameters& parameters, std::uint64_t /*seed*/) {
  return std::make_unique<ChainAgent>(parameters);
}

}  // namespace icebreaker
