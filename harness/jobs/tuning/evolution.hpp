// What the three breeders share: a population with fitnesses, selection, and a record of descent.
#pragma once

#include <algorithm>
#include <cmath>
#include <deque>

#include "agents/portable_math.hpp"
#include "harness/jobs/tuning/optimiser.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {

template <class Genome>
class Evolution : public Optimiser {
 public:
  struct Member {
    Genome genome;
    std::string name;
    std::string origin;
    double fitness = 0;
    double total = 0;  // Of every score that it has had.
    int scores = 0;
  };

  [[nodiscard]] const std::vector<Member>& members() const { return members_; }

  [[nodiscard]] std::vector<AgentSpec> candidates() const final {
    std::vector<AgentSpec> agents(members_.size());
    std::ranges::transform(members_, agents.begin(),
                           [&](const Member& m) { return agent_for(m.genome); });
    return agents;
  }

  void tell(std::span<const double> scores) final {
    for (std::size_t i = 0; i < members_.size(); ++i) {
      Member& member = members_[i];
      member.fitness = member.scores++ == 0
                           ? scores[i]
                           : member.fitness + smoothing_ * (scores[i] - member.fitness);
      member.total += scores[i];
    }
    const Member& best = *std::ranges::max_element(members_, {}, proven_score);
    // Among peers a score means less as they improve, so there only the latest generation counts.
    if (champion_.scores == 0 || round_robin() || proven_score(best) >= proven_score(champion_) ||
        std::ranges::count(members_, champion_.name, &Member::name) > 0)
      champion_ = best;
    ++generation_;
    if (generation_ < settings_.generations) breed();
  }

  [[nodiscard]] AgentSpec winner() const final { return agent_for(champion_.genome); }

  [[nodiscard]] Table lineage() const final {
    Table table{
        "Selection and descent",
        {"generation", "member", "fate", "fitness", "genes"},
        {lineage_.begin(), lineage_.end()},
        concat(
            "Each row is a step in making that generation, and a fitness is from the one before.",
            lineage_.size() == rows_kept ? " Earlier generations are left out." : "")};
    if (!lineage_.empty() && lineage_.back().back().empty()) {
      table.header.pop_back();
      for (auto& row : table.rows) row.pop_back();
    }
    return table;
  }

 protected:
  // A fitness moves this share of the way toward each new score.
  Evolution(AgentSpec start, const TuningSettings& settings, double smoothing, std::uint64_t seed)
      : start_(std::move(start)), settings_(settings), random_(seed), smoothing_(smoothing) {}

  [[nodiscard]] virtual AgentSpec agent_for(const Genome& genome) const = 0;
  [[nodiscard]] virtual std::string summary(const Genome& genome) const = 0;
  [[nodiscard]] virtual std::string name_for(const Genome& /*genome*/) const {
    return concat("#", births_);
  }
  // Replaces members_.
  virtual void breed() = 0;

  Member born(Genome genome, std::string origin) {
    ++births_;
    std::string name = name_for(genome);
    Member member{std::move(genome), std::move(name), std::move(origin)};
    record(member, member.origin);
    return member;
  }

  void record(const Member& member, const std::string& fate) {
    if (lineage_.size() == rows_kept) lineage_.pop_front();
    // As in the history, the first generation is 1.
    lineage_.push_back({to_text(generation_ + 1), member.name, fate,
                        member.scores > 0 ? to_text(std::round(member.fitness * 10) / 10) : "",
                        summary(member.genome)});
  }

  // The wheel's slices are what each has above the worst, so that a high floor does not even them.
  int spin_roulette(std::span<const Member> members) {
    const double worst = std::ranges::min_element(members, {}, &Member::fitness)->fitness;
    std::vector<double> slices(members.size());
    std::ranges::transform(members, slices.begin(),
                           [&](const Member& m) { return m.fitness - worst + 1; });
    return draw_weighted(slices, random_);
  }

  // The first's genes up to a random point, then the second's; and the other way round.
  template <class Genes>
  std::pair<Genes, Genes> cross_at_one_point(Genes first, Genes second) {
    const int point = random_.between(1, static_cast<int>(first.size()) - 1);
    std::swap_ranges(first.begin() + point, first.end(), second.begin() + point);
    return {std::move(first), std::move(second)};
  }

  static void sort_best_first(std::span<Member> members) {
    std::ranges::stable_sort(members, std::greater(), &Member::fitness);
  }

  AgentSpec start_;
  TuningSettings settings_;
  Random random_;
  std::vector<Member> members_;
  Member champion_;
  int generation_ = 0;

 private:
  static constexpr std::size_t rows_kept = 2000;

  // The mean, marked down while it rests on few scores.
  static double proven_score(const Member& member) {
    constexpr double doubt = 10;
    return member.total / member.scores - doubt / std::sqrt(member.scores);
  }

  double smoothing_;
  int births_ = 0;
  std::deque<std::vector<std::string>> lineage_;
};

}  // namespace icebreaker
