// What an entry that plays by sound must bring along, since it may read only its own folder.
#pragma once

#include "harness/lineup/catalogue/profiles.hpp"
#include "harness/lineup/catalogue/venue.hpp"
#include "native/data_files.hpp"

namespace icebreaker {

// A jar is given the motions by the server, and a pyftg bot is not.
enum class EntryForm : std::uint8_t { jar, pyftg };

// The WAV files of the venue's design, and the characters' files. There are none for a jar that
// cannot play by sound, or that need not and has no design at hand. Throws InputError if the entry
// can play only by sound and has no design, or if a file is damaged or too large.
DataFiles hearing_files(const ProfileSet& profiles, EntryForm form, const Venue& venue);

}  // namespace icebreaker
