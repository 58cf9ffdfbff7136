// What proto3 adds to protozero: defaults are left out, and a field has to be of its type.
#pragma once

#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "harness/game/pyftg/fields.hpp"
#include "simulator/error.hpp"

namespace icebreaker::pyftg {

template <class Name>
concept FieldName = std::is_enum_v<Name>;

// Give fields in order of number, as the official server writes them.
class Writer {
 public:
  // For int32, bool and enum fields.
  Writer& number(FieldName auto field, auto value) {
    if (const auto stored = static_cast<std::int32_t>(value); stored != 0)
      writer().add_int32(static_cast<int>(field), stored);
    return *this;
  }
  Writer& numbers(FieldName auto field, std::initializer_list<int> values) {
    writer().add_packed_int32(static_cast<int>(field), values.begin(), values.end());
    return *this;
  }
  Writer& text(FieldName auto field, std::string_view value) {
    return value.empty() ? *this : message(field, value);
  }
  // Written even if it is empty, as an element of a list is too.
  Writer& message(FieldName auto field, std::string_view bytes) {
    writer().add_bytes(static_cast<int>(field), bytes.data(), bytes.size());
    return *this;
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  protozero::pbf_writer writer() { return protozero::pbf_writer(bytes_); }

  std::string bytes_;
};

// One field of a message. It is skipped unless it is read.
class Field {
 public:
  explicit Field(protozero::pbf_reader& reader)
      : reader_(reader), number_(static_cast<int>(reader.tag())) {}

  [[nodiscard]] int number() const { return number_; }
  // One that is too large for the type is no field of ours.
  template <FieldName Name>
  [[nodiscard]] Name name() const {
    return static_cast<Name>(number_ <= UINT8_MAX ? number_ : 0);
  }
  [[nodiscard]] bool was_read() const { return was_read_; }

  int integer() { return as(protozero::pbf_wire_type::varint).get_int32(); }
  bool flag() { return as(protozero::pbf_wire_type::varint).get_uint64() != 0; }
  std::string_view bytes() {
    const protozero::data_view view = as(protozero::pbf_wire_type::length_delimited).get_view();
    return {view.data(), view.size()};
  }
  std::vector<int> integers() {
    const auto packed = as(protozero::pbf_wire_type::length_delimited).get_packed_int32();
    std::vector<int> values;
    for (const int value : packed) values.push_back(value);
    return values;
  }
  // For an enum with this many values.
  template <class Enum>
  Enum choice(int count) {
    const int value = integer();
    if (value < 0 || value >= count)
      throw InputError("sent ", value, " in field ", number_, ", which has no such value");
    return static_cast<Enum>(value);
  }

 private:
  protozero::pbf_reader& as(protozero::pbf_wire_type type) {
    if (reader_.wire_type() != type)
      throw InputError("sent a malformed packet: field ", number_, " is of another type");
    was_read_ = true;
    return reader_;
  }

  protozero::pbf_reader& reader_;
  int number_;
  bool was_read_ = false;
};

// Calls visit(Field&) for each. Throws InputError if the bytes are no message.
template <class Visit>
void for_each_field(std::string_view message, Visit visit) {
  try {
    for (protozero::pbf_reader reader(message.data(), message.size()); reader.next();) {
      Field field(reader);
      visit(field);
      if (!field.was_read()) reader.skip();
    }
  } catch (const protozero::exception& error) {
    throw InputError("sent a malformed packet: ", error.what());
  }
}

}  // namespace icebreaker::pyftg
