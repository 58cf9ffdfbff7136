// The module's entry point, and what it does with whole networks.
#include <ATen/Parallel.h>

#include "harness/jobs/learning/torch/learners.hpp"

namespace icebreaker {
namespace {

class TorchBackend : public Backend {
 public:
  // Adam's averages for an input that is always 0 decay into denormals, which are very slow.
  TorchBackend() { at::globalContext().setFlushDenormal(true); }

  void use_threads(int count) override { at::set_num_threads(count); }

  Layers initialised(const Layers& shapes, std::uint64_t seed) override {
    torch::manual_seed(seed);
    return Net(shapes).layers();
  }

  std::vector<float> forward(const Layers& layers, Floats input) override {
    return floats_of(Net(layers)(matrix(input, 1)));
  }

  Layers mutated(const Layers& layers, double share, double deviation,
                 std::uint64_t seed) override {
    torch::manual_seed(seed);
    const torch::NoGradGuard no_gradients;
    const Net net(layers);
    for (const Tensor& values : net.parameters())
      values.add_(torch::randn_like(values) * deviation * (torch::rand_like(values) < share));
    return net.layers();
  }

  std::pair<Layers, Layers> crossed(const Layers& first, const Layers& second,
                                    std::uint64_t seed) override {
    torch::manual_seed(seed);
    const torch::NoGradGuard no_gradients;
    const Net elder(first);
    const Net younger(second);
    for (std::size_t i = 0; i < elder.parameters().size(); ++i) {
      const Tensor& a = elder.parameters()[i];
      const Tensor& b = younger.parameters()[i];
      const Tensor swapped = torch::rand_like(a) < 0.5;
      const Tensor from_b = torch::where(swapped, b, a);
      b.copy_(torch::where(swapped, a, b));
      a.copy_(from_b);
    }
    return {elder.layers(), younger.layers()};
  }

  OptimiserState read_optimiser(const std::string& archive, const Layers& shapes,
                                Descent kind) override {
    return optimiser_in(archive, shapes, kind);
  }

  std::unique_ptr<SacLearner> sac(const Layers& policy, std::uint64_t seed) override {
    torch::manual_seed(seed);
    return std::make_unique<Sac>(policy);
  }

  std::unique_ptr<CpcLearner> cpc(int observation_size, std::uint64_t seed) override {
    torch::manual_seed(seed);
    return std::make_unique<Cpc>(observation_size);
  }
};

}  // namespace
}  // namespace icebreaker

extern "C" [[gnu::visibility("default")]] icebreaker::Backend* icebreaker_backend() {
  static icebreaker::TorchBackend backend;
  return &backend;
}
