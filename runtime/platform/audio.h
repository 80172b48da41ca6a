/* Sounds and music, each numbered from 1. Call the rest only after audio_open has succeeded. A
 * load returns NULL, or why it failed, and then the number keeps what it had. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_VOICES = 32, VOICES_PER_SOUND = 3 };

/* False, with nothing printed, when there is no device. One that is not `audible` needs none. */
bool audio_open(bool audible);
void audio_close(void);
const char *audio_load_sound(int32_t number, const char *bytes, size_t size);
const char *audio_load_music(int32_t number, const char *bytes, size_t size);

/* `pan` is from -1 (left) to 1. The sound is dropped if it has only just been started as loudly. */
void audio_play(int32_t number, float volume, float pan);
/* Fades out what is playing, then fades this in and loops it. 0 is silence. */
void audio_play_music(int32_t number, float fade_seconds);
/* Call every frame: it moves fades on. */
void audio_update(float music_volume);
