#include "agents/formats/formats.hpp"

#include "simulator/error.hpp"

namespace icebreaker {

Json envelope(const FileFormat& format) {
  return {{"format", format.name}, {"version", format.version}};
}

int readable_version(const Json& version, const FileFormat& format, std::string_view name) {
  const Json number = version.is_string() ? json_from(version.get<std::string>()) : version;
  if (!number.is_number() || number < 1 || number > format.version) {
    throw InputError(name, " has version ", in_quotes(json_text(version)),
                     ", and this Icebreaker reads ", format.name, " up to version ", format.version,
                     ". If a later Icebreaker wrote it, upgrade. If not, correct it.");
  }
  return number;
}

void upgrade(Json& stored, const FileFormat& format, std::string_view name) {
  const int version = readable_version(stored["version"], format, name);
  try {
    if (version < format.version) format.upgrade(stored, version);
  } catch (const Json::exception& error) {
    throw InputError(name, " is damaged: ", std::string_view(error.what()).substr(0, 200), ".");
  } catch (const InputError& error) {
    throw InputError(name, ": ", error.what());
  }
}

}  // namespace icebreaker
