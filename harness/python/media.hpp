#pragma once

#include "harness/game/analysis/replay_check.hpp"
#include "harness/game/screen/window.hpp"
#include "harness/python/bindings.hpp"

namespace icebreaker::python {

// The settings are JSON. The rows are in order, and none comes twice.
Array<std::uint8_t> screens_of(const OpenedReplay& opened, const std::vector<int>& rows,
                               std::string_view settings);
// Of its matching frames, with any notes on the design.
std::pair<Array<float>, std::vector<std::string>> audio_of(const OpenedReplay& opened,
                                                           std::size_t frames,
                                                           std::string_view settings);

}  // namespace icebreaker::python
