// Python's State is the simulator's, with the style scores that its round has earned so far.
#pragma once

#include <nanobind/nanobind.h>

#include "simulator/style.hpp"

namespace icebreaker::python {

struct ScoredState : State {
  // Null unless every frame of its round has been counted.
  [[nodiscard]] const StyleTally* known_style() const {
    return style && style->frames == frame ? &*style : nullptr;
  }

  std::optional<StyleTally> style;
};

}  // namespace icebreaker::python

// So a binding may take or give a plain State. One that it gives has no known scores.
template <>
struct nanobind::detail::type_caster<icebreaker::State> {
  using State = icebreaker::State;
  using Scored = icebreaker::python::ScoredState;
  using Whole = make_caster<Scored>;
  template <class T>
  using Cast = precise_cast_t<T>;
  static constexpr auto Name = Whole::Name;

  bool from_python(handle source, std::uint8_t flags, cleanup_list* cleanup) noexcept {
    return whole_.from_python(source, flags, cleanup);
  }
  static handle from_cpp(const State& state, rv_policy /*policy*/, cleanup_list* cleanup) noexcept {
    return Whole::from_cpp(Scored{state}, rv_policy::move, cleanup);
  }
  template <class T>
  [[nodiscard]] bool can_cast() const noexcept {
    return whole_.can_cast<T>();
  }
  explicit operator State&() { return whole_.operator Scored&(); }

 private:
  Whole whole_;
};
