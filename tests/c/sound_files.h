/* Sine waves as sound files in memory. The caller frees the bytes. */
#pragma once
#include "base/geometry.h"
#include "base/memory.h"
#include "platform/disk.h"
#include <SDL.h>

typedef struct SoundFile {
    char *bytes;
    size_t size;
} SoundFile;

typedef struct Tone {
    int rate, channels, hertz;
    double seconds, level;
    bool in_floats;
} Tone;

static inline SoundFile wav_file(Tone tone) {
    uint32_t count = lround(tone.seconds * tone.rate), width = tone.in_floats ? 4 : 2;
    uint32_t frame_size = width * tone.channels;
    uint32_t header[] = {SDL_FOURCC('R', 'I', 'F', 'F'),
                         36 + frame_size * count,
                         SDL_FOURCC('W', 'A', 'V', 'E'),
                         SDL_FOURCC('f', 'm', 't', ' '),
                         16,
                         tone.channels << 16 | (tone.in_floats ? 3 : 1),
                         tone.rate,
                         frame_size * tone.rate,
                         8 * width << 16 | frame_size,
                         SDL_FOURCC('d', 'a', 't', 'a'),
                         frame_size * count};
    SoundFile file = {.size = sizeof header + (size_t)frame_size * count};
    file.bytes = memory_grow(NULL, &(int32_t){0}, (int64_t)file.size, 1);
    SDL_RWops *out = SDL_RWFromMem(file.bytes, (int)file.size);
    for (size_t word = 0; word < SDL_arraysize(header); word++) SDL_WriteLE32(out, header[word]);
    for (uint32_t frame = 0; frame < count; frame++) {
        float sample = tone.level * sin(TAU * tone.hertz * frame / tone.rate);
        for (int channel = 0; channel < tone.channels; channel++)
            if (tone.in_floats)
                SDL_RWwrite(out, &sample, sizeof sample, 1);
            else
                SDL_WriteLE16(out, (int16_t)lroundf(32767 * sample));
    }
    SDL_RWclose(out);
    return file;
}

/* 0.2 seconds of 440 Hz at half of full scale. `format` is "wav", "ogg" or "mp3". */
static inline SoundFile short_tone(const char *format, int rate, int channels) {
    if (SDL_strcmp(format, "wav") == 0)
        return wav_file((Tone){rate, channels, 440, 0.2, .level = 0.5});
    char path[64];
    SDL_snprintf(path, sizeof path, "tests/fixtures/tones/%d-%d.%s", rate, channels, format);
    SoundFile file = {0};
    disk_read(path, &file.bytes, &file.size);
    return file;
}
