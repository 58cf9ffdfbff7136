#include "harness/game/sound/wave_file.hpp"

#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <mutex>

#include "harness/base/support/system.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// It is loaded on first use, so that the wheels need not carry it and its codecs.
struct Sndfile {
  static const Sndfile& get() {
    static const Sndfile loaded;
    return loaded;
  }

  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(const_cast<void*>(symbol_in(library, name)));
  }

  void* library = load_sndfile();
  decltype(&sf_open_virtual) open = find<decltype(sf_open_virtual)>("sf_open_virtual");
  decltype(&sf_close) close = find<decltype(sf_close)>("sf_close");
  decltype(&sf_strerror) error = find<decltype(sf_strerror)>("sf_strerror");
  decltype(&sf_readf_float) read = find<decltype(sf_readf_float)>("sf_readf_float");
  decltype(&sf_get_chunk_iterator) chunk =
      find<decltype(sf_get_chunk_iterator)>("sf_get_chunk_iterator");
  decltype(&sf_get_chunk_size) chunk_size = find<decltype(sf_get_chunk_size)>("sf_get_chunk_size");
};

// The library reads through these, since its own paths are not Unicode on Windows.
struct BytesAsFile {
  std::string_view bytes;
  sf_count_t place = 0;

  static BytesAsFile& of(void* self) { return *static_cast<BytesAsFile*>(self); }
  static sf_count_t length(void* self) { return std::ssize(of(self).bytes); }
  static sf_count_t tell(void* self) { return of(self).place; }
  static sf_count_t seek(sf_count_t offset, int from, void* self) {
    const sf_count_t start = from == SEEK_END ? length(self) : from == SEEK_CUR ? tell(self) : 0;
    return of(self).place = std::clamp<sf_count_t>(start + offset, 0, length(self));
  }
  static sf_count_t read(void* into, sf_count_t count, void* self) {
    const std::size_t copied = of(self).bytes.copy(static_cast<char*>(into), count, tell(self));
    of(self).place += static_cast<sf_count_t>(copied);
    return static_cast<sf_count_t>(copied);
  }
};

// The generator reads with Python's wave module, and plays 8 or 16 bits.
std::string unusual_format_in(const SF_INFO& info) {
  const int container = info.format & SF_FORMAT_TYPEMASK;
  if (container != SF_FORMAT_WAV && container != SF_FORMAT_WAVEX) return "not a plain WAV file";
  switch (info.format & SF_FORMAT_SUBMASK) {
    case SF_FORMAT_PCM_U8:
    case SF_FORMAT_PCM_16: return {};
    case SF_FORMAT_PCM_24: return "24-bit";
    case SF_FORMAT_PCM_32: return "32-bit";
    case SF_FORMAT_FLOAT:
    case SF_FORMAT_DOUBLE: return "in floating point";
    default: return "compressed";
  }
}

// The library reads what there is of such a file, and says nothing.
bool is_cut_short(SNDFILE* sound, const SF_INFO& info, std::size_t file_size) {
  constexpr unsigned unknown_length = 0x7fff'0000;  // A program that writes to a pipe puts more.
  SF_CHUNK_INFO data{"data", 4};
  const SF_CHUNK_ITERATOR* chunk = Sndfile::get().chunk(sound, &data);
  if (chunk == nullptr || Sndfile::get().chunk_size(chunk, &data) != 0) return false;
  const int kind = info.format & SF_FORMAT_SUBMASK;
  const int sample_bytes = kind == SF_FORMAT_PCM_U8                              ? 1
                           : kind == SF_FORMAT_PCM_16                            ? 2
                           : kind == SF_FORMAT_PCM_24                            ? 3
                           : kind == SF_FORMAT_PCM_32 || kind == SF_FORMAT_FLOAT ? 4
                                                                                 : 0;
  const std::size_t present =
      sample_bytes > 0 ? sample_bytes * (info.frames + 1) * info.channels : file_size;
  return data.datalen < unknown_length && data.datalen > present;
}

void require_within_limits(const std::string& name, const SF_INFO& info) {
  if (info.channels > 2)
    throw InputError(name, " has ", info.channels, " channels. Save it in mono.");
  if (info.samplerate < lowest_sample_rate || info.samplerate > highest_sample_rate)
    throw InputError(name, " has ", info.samplerate, " samples a second. Save it at a rate from ",
                     lowest_sample_rate, " to ", highest_sample_rate, ".");
  if (info.frames > most_sound_samples / info.channels)
    throw InputError(name, " is over the limit of ", most_sound_samples, " samples. Shorten it.");
}

}  // namespace

void require_sound_library() { Sndfile::get(); }

Wave read_wave(const fs::path& path) {
  static std::mutex mutex;  // The library keeps the reason for a failure in a global.
  const std::scoped_lock lock(mutex);
  const Sndfile& library = Sndfile::get();
  const NamedText file = read_file(path, largest_sound_file);
  const auto damaged = [&](std::string_view problem) {
    return InputError(file.name, " ", problem, " Save it again as a 16-bit mono WAV file.");
  };
  BytesAsFile source{file.text};
  SF_VIRTUAL_IO calls{BytesAsFile::length, BytesAsFile::seek, BytesAsFile::read, nullptr,
                      BytesAsFile::tell};
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, decltype(library.close)> sound(
      library.open(&calls, SFM_READ, &info, &source), library.close);
  if (!sound) throw damaged(concat("is damaged, or is no sound: ", library.error(nullptr)));
  require_within_limits(file.name, info);
  if (is_cut_short(sound.get(), info, file.text.size())) throw damaged("is cut short.");
  Wave wave{info.samplerate, std::vector<std::vector<float>>(info.channels),
            unusual_format_in(info)};
  for (std::vector<float>& channel : wave.channels) channel.reserve(info.frames);
  std::array<float, 8192> part{};
  while (const sf_count_t frames = library.read(sound.get(), part.data(), std::ssize(part) / 2)) {
    for (sf_count_t i = 0; i < frames * info.channels; ++i) {
      if (!std::isfinite(part[i])) throw damaged("has a sample that is not a number.");
      wave.channels[i % info.channels].push_back(part[i]);
    }
  }
  return wave;
}

}  // namespace icebreaker
