// All that a bot from a later release is sure to have in common with ours.
#include "agents/sdk/icebreaker/bot.hpp"

extern "C" ICEBREAKER_VISIBLE const icebreaker::detail::BotStamp icebreaker_bot_stamp{99, 0};
