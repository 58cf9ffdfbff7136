/* The C interface to a player. wire.hpp describes the messages.
 *
 * No call throws, and calls on one player may race, except for icebreaker_free. Every call accepts
 * a null player. */
#ifndef ICEBREAKER_NATIVE_ICEBREAKER_H
#define ICEBREAKER_NATIVE_ICEBREAKER_H

#include <stddef.h>

#ifdef _WIN32
#define ICEBREAKER_EXPORT __declspec(dllexport)
#else
#define ICEBREAKER_EXPORT __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

struct IcebreakerPlayer;

/* Receives text that is valid only during the call. */
typedef void (*IcebreakerSink)(void* context, const char* text, size_t size);

/* Set in the result of icebreaker_act when there are reports to take. */
#define ICEBREAKER_HAS_REPORTS 256

/* Null only when memory has run out. A bad setup gives a neutral player with a report. */
ICEBREAKER_EXPORT struct IcebreakerPlayer* icebreaker_open(const char* setup, size_t size);
/* Returns the key: A 1, B 2, C 4, down 8, left 16, right 32, up 64. */
ICEBREAKER_EXPORT int icebreaker_act(struct IcebreakerPlayer* player, const char* frame,
                                     size_t size);
/* The same for a blind player's frame. It is for a server that hides the fighters, and for a player
 * that listens whatever it is shown. */
ICEBREAKER_EXPORT int icebreaker_hear(struct IcebreakerPlayer* player, const char* frame,
                                      size_t size);
ICEBREAKER_EXPORT int icebreaker_listens(struct IcebreakerPlayer* player);
ICEBREAKER_EXPORT void icebreaker_round_end(struct IcebreakerPlayer* player, int p1_hp, int p2_hp,
                                            int frames);
/* The sink gets what the bot wants kept for its next game, which may be nothing. */
ICEBREAKER_EXPORT void icebreaker_close(struct IcebreakerPlayer* player, IcebreakerSink sink,
                                        void* context);
ICEBREAKER_EXPORT void icebreaker_take_reports(struct IcebreakerPlayer* player, IcebreakerSink sink,
                                               void* context);
ICEBREAKER_EXPORT void icebreaker_free(struct IcebreakerPlayer* player);

#ifdef __cplusplus
}
#endif

#endif
