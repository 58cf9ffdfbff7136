// For the Python of a pyftg bot, which need have neither our package nor NumPy. audio.py calls it.
#include "harness/game/pyftg/audio_field.hpp"
#include "harness/game/sound/audio_data.hpp"

// Returns the message's size.
extern "C" [[gnu::visibility("default")]] int icebreaker_audio_message(const char* raw,
                                                                       int raw_size, char* message,
                                                                       int room) {
  using namespace icebreaker;
  const SoundBlock block = block_in_raw({raw, static_cast<std::size_t>(raw_size)});
  return static_cast<int>(pyftg::encode_audio(block).copy(message, room));
}
