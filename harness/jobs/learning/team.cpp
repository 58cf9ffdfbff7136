#include "harness/jobs/learning/team.hpp"

#include "harness/runs/runner/messages.hpp"

namespace icebreaker {

Team::Team(const Workers& workers, int rank)
    : workers_(workers),
      first_worker_(rank == 0 ? 0 : workers.jobs + rank - 1),
      stepper_(rank == 0 ? workers.jobs : 1) {}

void Team::run(const std::function<void(int)>& work) {
  const auto began = std::chrono::steady_clock::now();
  stepper_.run([&](int thread, Stepper::Worker& /*worker*/) { work(thread); });
  costs_.shared_time += std::chrono::steady_clock::now() - began;
}

void Team::play(const std::function<void(int, Stepper::Worker&)>& work) {
  stepper_.forget_policies();
  run([&](int thread) { work(thread, stepper_.worker(thread)); });
}

void Team::add_up(const std::function<std::span<float>(int)>& part) {
  if (threads() > 1) {
    run([&](int thread) {
      const Portion share(std::ssize(part(0)), thread, threads());
      const std::span<float> sums = share.of(part(0));
      for (int other = 1; other < threads(); ++other)
        std::ranges::transform(sums, share.of(part(other)), sums.begin(), std::plus());
    });
  }
  exchange(part(0));
}

void Team::add_across_ranks(std::span<float> values) { exchange(values); }
void Team::add_across_ranks(std::span<double> values) { exchange(values); }

template <class Number>
void Team::exchange(std::span<Number> values) {
  costs_.summed_bytes += static_cast<std::int64_t>(values.size_bytes());
  ++costs_.sums;
  if (workers_.ranks > 1) messages::add_up(values);
}

}  // namespace icebreaker
