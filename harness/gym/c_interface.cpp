#include "agents/neural/policy.hpp"
#include "harness/gym/environments.hpp"
#include "harness/gym/picture.hpp"
#include "simulator/error.hpp"

using namespace icebreaker;

struct IcebreakerGym {
  Environments environments;
  std::string description;
};

namespace {

template <class Call>
const char* error_of(Call call) {
  thread_local std::string message;
  try {
    call();
    return nullptr;
  } catch (const SeatFault& fault) {
    message = concat("The opponent ", fault.what());
  } catch (const std::exception& error) {
    message = error.what();
  }
  return message.c_str();
}

Json parsed(const char* text) { return parse_json({"The settings", text}); }

}  // namespace

const char* icebreaker_gym_use_resources(const char* folder) {
  return error_of([&] { use_resources_in(folder); });
}

const char* icebreaker_gym_open(const char* settings, IcebreakerGym** gym) {
  return error_of([&] { *gym = new IcebreakerGym{Environments(parsed(settings))}; });
}

const char* icebreaker_gym_configure(IcebreakerGym* gym, const char* changes) {
  return error_of([&] { gym->environments.configure(parsed(changes)); });
}

const char* icebreaker_gym_describe(IcebreakerGym* gym, const char** description) {
  return error_of([&] {
    *description = (gym->description = json_text(gym->environments.description())).c_str();
  });
}

const char* icebreaker_gym_reset(IcebreakerGym* gym, int index, const uint64_t* seed,
                                 const IcebreakerGymOutputs* outputs) {
  return error_of([&] {
    gym->environments.reset(index, seed != nullptr ? std::optional(*seed) : std::nullopt, *outputs);
  });
}

const char* icebreaker_gym_step(IcebreakerGym* gym, const int64_t* actions,
                                const IcebreakerGymOutputs* outputs) {
  return error_of([&] { gym->environments.step(actions, *outputs); });
}

const char* icebreaker_gym_observe(IcebreakerGym* gym, const IcebreakerGymOutputs* outputs) {
  return error_of([&] { gym->environments.observe(*outputs); });
}

const char* icebreaker_gym_render(IcebreakerGym* gym, int index, int height, int width,
                                  uint8_t* rgb) {
  return error_of([&] {
    const Episode& episode = gym->environments.episode(index);
    const PictureShape shape{height, width, 3};
    draw_fight(episode.present(), episode.matchup(), episode.side(), shape,
               std::span(rgb, shape.size()));
  });
}

const char* icebreaker_gym_save_replay(IcebreakerGym* gym, int index, const char* path) {
  return error_of([&] {
    const Replay* replay = gym->environments.episode(index).replay();
    if (replay == nullptr)
      throw InputError("Nothing was recorded. Make the environment with record=True.");
    write_file(path, replay_bytes(*replay));
  });
}

void icebreaker_gym_close(IcebreakerGym* gym) { delete gym; }

const char* icebreaker_gym_export(const char* description, const float* values, const char* path) {
  return error_of([&] {
    const Json json = parsed(description);
    const Json masked = json.value("masked", Json());
    Weights weights{
        json.at("observation"),
        actions_name(string_in(json, "stepping"),
                     masked.is_null() ? std::nullopt : std::optional(masked.get<bool>())),
        {},
        json.at("made_by")};
    for (const Json& shape : json.at("layers")) {
      Layer& layer = weights.layers.emplace_back(
          Layer{shape.at(0), shape.at(1), activation_named(shape.at(2).get<std::string>())});
      const float* biases = values + static_cast<std::ptrdiff_t>(layer.inputs) * layer.outputs;
      layer.weights.assign(values, biases);
      layer.biases.assign(biases, values = biases + layer.outputs);
    }
    // Nothing is written that could not be played.
    const NamedText file{path, weights_bytes(weights)};
    if (file.text.size() > max_data_file_bytes)
      throw InputError("The network is over the limit of 16 MB.");
    static_cast<void>(Policy(file));
    write_file(path, file.text);
  });
}
