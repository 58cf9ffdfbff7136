#pragma once

#include <string>
#include <string_view>

namespace icebreaker {

// A compiled Java class with one text constant changed, so that packaging needs no compiler. The
// constant pool holds each text once, and nothing refers to it by offset (JVM specification, 4.4).
std::string with_constant_replaced(std::string class_file, std::string_view from,
                                   std::string_view to);

// Throws InputError unless a bot can have this name, as a class, a jar and a folder.
void require_bot_name(std::string_view name);

}  // namespace icebreaker
