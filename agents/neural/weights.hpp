// The .net file: a network, and the names of what it reads and writes.
#pragma once

#include <map>

#include "agents/neural/layer.hpp"
#include "simulator/character.hpp"
#include "simulator/text/named_text.hpp"

namespace icebreaker {

// By the character's name.
using Sprites = std::map<std::string, Sprite>;

struct Weights {
  std::string observation;  // With its version, such as "present-1".
  std::string actions;      // What the outputs mean, such as "frameskip".
  Layers layers;
  std::string made_by;
  // Where the characters of its training start. The server shows that only after 15 frames.
  Sprites sprites;

  bool operator==(const Weights&) const = default;
};

// From "none", "relu" or "tanh". Throws InputError for any other.
Activation activation_named(std::string_view name);

// Throws InputError, naming the file, unless its layers fit each other and all numbers are finite.
Weights parse_weights(const NamedText& file);
std::string weights_bytes(const Weights& weights);

}  // namespace icebreaker
