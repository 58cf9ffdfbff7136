#include <new>

#include "native/icebreaker.h"
#include "native/wire.hpp"

struct IcebreakerPlayer {
  icebreaker::Player player;
  icebreaker::Matchup matchup;
};

namespace {

template <class Read>
void reading(IcebreakerPlayer& handle, Read read) {
  try {
    read();
  } catch (const std::exception& error) {
    handle.player.fail(error.what());
  }
}

void hand_over(const std::string& text, IcebreakerSink sink, void* context) {
  sink(context, text.data(), text.size());
}

}  // namespace

IcebreakerPlayer* icebreaker_open(const char* setup, size_t size) {
  auto* handle = new (std::nothrow) IcebreakerPlayer;
  if (handle == nullptr) return nullptr;
  reading(*handle, [&] {
    const icebreaker::PlayerSetup read = icebreaker::wire::read_setup({setup, size});
    handle->matchup = read.game.matchup;
    handle->player.open(read);
  });
  return handle;
}

int icebreaker_act(IcebreakerPlayer* player, const char* frame, size_t size) {
  if (player == nullptr) return 0;
  int key = 0;
  reading(*player, [&] {
    icebreaker::FrameData read;
    const bool in_control = icebreaker::wire::read_frame({frame, size}, player->matchup, read);
    key = player->player.act(read, in_control);
  });
  return key | (player->player.has_reports() ? ICEBREAKER_HAS_REPORTS : 0);
}

int icebreaker_hear(IcebreakerPlayer* player, const char* frame, size_t size) {
  if (player == nullptr) return 0;
  int key = 0;
  reading(*player, [&] {
    icebreaker::BlindFrame read;
    icebreaker::wire::read_blind_frame({frame, size}, read);
    key = player->player.hear(read);
  });
  return key | (player->player.has_reports() ? ICEBREAKER_HAS_REPORTS : 0);
}

int icebreaker_listens(IcebreakerPlayer* player) {
  return player != nullptr && player->player.listens() ? 1 : 0;
}

void icebreaker_round_end(IcebreakerPlayer* player, int p1_hp, int p2_hp, int frames) {
  if (player != nullptr) player->player.round_end({{p1_hp, p2_hp}, frames});
}

void icebreaker_close(IcebreakerPlayer* player, IcebreakerSink sink, void* context) {
  if (player != nullptr) hand_over(player->player.close(), sink, context);
}

void icebreaker_take_reports(IcebreakerPlayer* player, IcebreakerSink sink, void* context) {
  if (player != nullptr) hand_over(player->player.take_reports(), sink, context);
}

void icebreaker_free(IcebreakerPlayer* player) { delete player; }
