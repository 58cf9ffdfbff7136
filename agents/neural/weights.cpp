#include "agents/neural/weights.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "agents/formats/sealed_file.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

static_assert(std::endian::native == std::endian::little, "The file's floats are copied as is.");

constexpr std::array<std::string_view, 3> activation_names{"none", "relu", "tanh"};
constexpr std::size_t max_layers = 32;
constexpr int max_width = 4096;
constexpr int max_grid_side = 64;

int size_in(const Json& layer, const char* key, int limit) {
  const Json size = layer.is_object() ? layer.value(key, Json()) : Json();
  if (!size.is_number_integer() || size < 1 || size > limit)
    throw InputError("It needs \"", key, "\" as a whole number from 1 to ", limit, ".");
  return size;
}

void take_floats(std::string_view& bytes, std::vector<float>& values, std::size_t count) {
  if (count > bytes.size() / sizeof(float))
    throw InputError("It has more weights than the file holds.");
  values.resize(count);
  std::memcpy(values.data(), bytes.data(), count * sizeof(float));
  bytes.remove_prefix(count * sizeof(float));
  if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
    throw InputError("It has a weight that is infinite or not a number, so its training diverged.");
}

Layer read_layer(const Json& json, std::string_view& bytes) {
  Layer layer{size_in(json, "inputs", max_width), size_in(json, "outputs", max_width)};
  layer.activation = activation_named(string_in(json, "activation"));
  if (json.contains("height")) {
    layer.grid = {size_in(json, "height", max_grid_side), size_in(json, "width", max_grid_side),
                  size_in(json, "stride", max_grid_side)};
  }
  take_floats(bytes, layer.weights, static_cast<std::size_t>(layer.fan_in()) * layer.outputs);
  take_floats(bytes, layer.biases, layer.outputs);
  return layer;
}

Sprites sprites_in(const Json& header, const std::string& file_name) {
  const auto is_size = [](const Json& value) {
    constexpr int largest = 10'000;
    return value.is_number_integer() && value >= -largest && value <= largest;
  };
  Sprites sprites;
  const Json listed = header.value("sprites", Json::object());
  for (const auto& [name, sizes] : listed.items()) {
    if (!sizes.is_array() || sizes.size() != 5 || !std::all_of(sizes.begin(), sizes.end(), is_size))
      throw InputError(file_name, " needs five whole numbers for each of its \"sprites\". ",
                       "Export it again.");
    sprites[name] = {sizes[0], sizes[1], sizes[2], {sizes[3], sizes[4]}};
  }
  return sprites;
}

}  // namespace

Activation activation_named(std::string_view name) {
  return static_cast<Activation>(position_of(name, activation_names, "activation"));
}

Weights parse_weights(const NamedText& file) {
  auto [header, bytes] = unseal(file, formats::weights);
  Weights weights{string_in(header, "observation"),
                  string_in(header, "actions"),
                  {},
                  string_in(header, "made_by"),
                  sprites_in(header, file.name)};
  const Json& listed = header["layers"];
  if (!listed.is_array() || listed.empty() || listed.size() > max_layers)
    throw InputError(file.name, " must list from 1 to ", max_layers, " layers. Export it again.");
  for (const Json& entry : listed) {
    try {
      Layer layer = read_layer(entry, bytes);
      const int given =
          weights.layers.empty() ? layer.input_size() : weights.layers.back().output_size();
      if (layer.input_size() != given)
        throw InputError("It takes ", layer.input_size(), " values, but is given ", given, ".");
      weights.layers.push_back(std::move(layer));
    } catch (const InputError& error) {
      throw InputError(file.name, ", layer ", weights.layers.size() + 1, ": ", error.what(),
                       " Export it again.");
    }
  }
  if (!bytes.empty())
    throw InputError(file.name, " holds more weights than its layers use. Export it again.");
  return weights;
}

std::string weights_bytes(const Weights& weights) {
  Json listed = Json::array();
  std::string bytes;
  for (const Layer& layer : weights.layers) {
    listed.push_back({{"inputs", layer.inputs},
                      {"outputs", layer.outputs},
                      {"activation", activation_names[static_cast<int>(layer.activation)]}});
    if (layer.convolves()) {
      listed.back().update(Json{{"height", layer.grid.height},
                                {"width", layer.grid.width},
                                {"stride", layer.grid.stride}});
    }
    for (const std::vector<float>* values : {&layer.weights, &layer.biases})
      bytes.append(reinterpret_cast<const char*>(values->data()), values->size() * sizeof(float));
  }
  Json header = envelope(formats::weights);
  header.update(Json{{"observation", weights.observation},
                     {"actions", weights.actions},
                     {"made_by", weights.made_by},
                     {"layers", std::move(listed)}});
  for (const auto& [name, sprite] : weights.sprites) {
    header["sprites"][name] = {sprite.width, sprite.height, sprite.pivot, sprite.start_offset.p1,
                               sprite.start_offset.p2};
  }
  return sealed(std::move(header), bytes);
}

}  // namespace icebreaker
