#include "agents/blind/decoding/dictionary.hpp"

namespace icebreaker {

Dictionary::Dictionary(const Sounds& sounds, OpenAl version)
    : sounds_(sounds), version_(version), lengths_(sounds.lengths(version)) {
  for (const Cue cue : played_cues()) {
    if (cue == Cue::music) continue;
    const int index = static_cast<int>(cue);
    for (int block = 0; block < std::min(lengths_[index], searched_blocks); ++block)
      entries_[index].push_back(atom(cue, block));
  }
}

Dictionary::Entry Dictionary::atom(Cue cue, int block) const {
  const std::vector<Entry>& kept = entries_[static_cast<int>(cue)];
  if (block < std::ssize(kept)) return kept[block];
  const Sound& sound = sounds_[cue];
  std::array<Clip::Block, 2> room;
  const auto samples = [&](int channel) {
    return sound[channel].block({block, is_looped(cue)}, version_, room[channel]);
  };
  auto made = std::make_shared<Atom>(Atom{cue, block});
  if (sound.size() == 1) {
    made->signals.push_back(emphasised(samples(0)));
  } else {
    const MidSide<Signal> both = emphasised(samples(0), samples(1), 1);
    made->signals.assign(both.begin(), both.end());
  }
  for (const int channel : both_channels)
    made->energy[channel] = dot(made->signal(channel), made->signal(channel));
  return made;
}

std::span<const Dictionary::Entry> Dictionary::audible_blocks(Cue cue) const {
  const std::vector<Entry>& kept = entries_[static_cast<int>(cue)];
  return {std::ranges::find_if_not(kept, &Atom::is_silent), kept.end()};
}

}  // namespace icebreaker
