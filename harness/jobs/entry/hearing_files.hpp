// What an entry that plays by sound must bring along, since it may read only its own folder.
#pragma once

#include "harness/lineup/catalogue/profiles.hpp"
#include "harness/lineup/catalogue/venue.hpp"
#include "native/data_files.hpp"

namespace icebreaker {

// A jar is given the motions by the server, and a pyftg bot is not.
enum class EntryForm : std::uint8_t { jar, pyftg };

// The WAV files of the venue's design, and the characters' files. There are none if that design is
// our own, which no real game plays. Throws InputError if a file is damaged or too large.
DataFiles design_and_characters(EntryForm form, const Venue& venue);

// The same, for an entry with these profiles. It throws if the entry needs them and there are none.
// A jar that can also see goes without them, and `notify` is told why.
DataFiles hearing_files(const ProfileSet& profiles, EntryForm form, const Venue& venue,
                        const Notify& notify);

}  // namespace icebreaker
