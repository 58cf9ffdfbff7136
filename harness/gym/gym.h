/* The C interface to the learning environments. icebreaker_gym/_native.py is its other half.
 *
 * A call returns null on success, and otherwise a message that lasts until the thread's next call.
 * One thread uses a handle at a time. */
#ifndef ICEBREAKER_HARNESS_GYM_GYM_H
#define ICEBREAKER_HARNESS_GYM_GYM_H

#include <stdint.h>

#include "native/icebreaker.h"

#ifdef __cplusplus
extern "C" {
#endif

struct IcebreakerGym;

/* The reward; the round's ending (0 for none yet, 1 for time and 2 for a knock-out); our HP; their
 * HP; frames played; and our side (0 is P1). */
#define ICEBREAKER_GYM_FACTS 6

/* The caller's arrays, each with a row for every environment. */
struct IcebreakerGymOutputs {
  void* observations; /* Floats, or bytes for the display. */
  uint8_t* masks;     /* 56 to a row. */
  int32_t* facts;
};

/* Where the bundled characters and aiData are. Call it once, before any other. */
ICEBREAKER_EXPORT const char* icebreaker_gym_use_resources(const char* folder);

/* `settings` is a JSON object: count, observation, stepping, record, ice, characters, perhaps
 * threads, and `episodes` as for icebreaker_gym_configure. */
ICEBREAKER_EXPORT const char* icebreaker_gym_open(const char* settings, struct IcebreakerGym** gym);
/* A JSON object with any of opponent, side, character, opponent_character, rebalance, hp,
 * time_mode, round_frames and rules. */
ICEBREAKER_EXPORT const char* icebreaker_gym_configure(struct IcebreakerGym* gym,
                                                       const char* changes);
/* A JSON object, which lasts until the next call on this handle. */
ICEBREAKER_EXPORT const char* icebreaker_gym_describe(struct IcebreakerGym* gym,
                                                      const char** description);
/* With a null seed the environment's random stream goes on. */
ICEBREAKER_EXPORT const char* icebreaker_gym_reset(struct IcebreakerGym* gym, int index,
                                                   const uint64_t* seed,
                                                   const struct IcebreakerGymOutputs* outputs);
ICEBREAKER_EXPORT const char* icebreaker_gym_step(struct IcebreakerGym* gym, const int64_t* actions,
                                                  const struct IcebreakerGymOutputs* outputs);
/* Writes the rows of all that have been reset, with no reward. */
ICEBREAKER_EXPORT const char* icebreaker_gym_observe(struct IcebreakerGym* gym,
                                                     const struct IcebreakerGymOutputs* outputs);
ICEBREAKER_EXPORT const char* icebreaker_gym_render(struct IcebreakerGym* gym, int index,
                                                    int height, int width, uint8_t* rgb);
ICEBREAKER_EXPORT const char* icebreaker_gym_save_replay(struct IcebreakerGym* gym, int index,
                                                         const char* path);
ICEBREAKER_EXPORT void icebreaker_gym_close(struct IcebreakerGym* gym);

/* Writes a policy's .net file. `description` is a JSON object: observation, stepping, made_by,
 * perhaps masked, and layers, each [inputs, outputs, activation]. `values` has each layer's
 * weights, then its biases.
 */
ICEBREAKER_EXPORT const char* icebreaker_gym_export(const char* description, const float* values,
                                                    const char* path);

#ifdef __cplusplus
}
#endif

#endif
