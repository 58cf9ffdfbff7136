#pragma once

#include <cstddef>

namespace icebreaker::pyftg {

// How much of what was written to this TCP socket its peer has not read. Of a peer on another
// machine, the kernel knows only what has not arrived.
std::size_t unread_bytes(int descriptor);

}  // namespace icebreaker::pyftg
