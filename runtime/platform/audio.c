#include "platform/audio.h"
#include "base/geometry.h"
#include "base/memory.h"
#include "platform/audio_limiter.h"
#include "platform/clock.h"
#include "platform/quiet.h"
#include <SDL.h>
#include <SDL_mixer.h>
#include <string.h>

enum { RATE = 44100, BUFFER_FRAMES = 1024, END_FADE_FRAMES = 128 };
#define RETRIGGER_SECONDS 0.05

typedef struct Sound {
    Mix_Chunk *chunk;
    double started;
    float volume;
} Sound;

typedef struct Track {
    Mix_Music *music;
    Arena file;
} Track;

static struct {
    LIST_OF(Sound) sounds;
    LIST_OF(Track) tracks;
    struct {
        int32_t sound;
        double started;
        Stereo gain;
    } voices[MAX_VOICES];
    Stereo sum_of_voices[BUFFER_FRAMES];
    Limiter limiter;
    int32_t playing, wanted;
    float level, fade_seconds;
    double updated;
} audio;

static int frames_in_buffer(int size) {
    return lesser_int(size / (int)sizeof(Stereo), BUFFER_FRAMES);
}

/* Under sdl2-compat, SDL_mixer's own sum is clipped before the limiter can see it. So its channels
 * are muted, and this effect adds each one up instead. */
static void add_voice(int voice, void *stream, int size, void *context) {
    (void)context;
    const Stereo *frames = stream, gain = audio.voices[voice].gain;
    for (int index = 0; index < frames_in_buffer(size); index++) {
        audio.sum_of_voices[index].left += frames[index].left * gain.left;
        audio.sum_of_voices[index].right += frames[index].right * gain.right;
    }
}

/* The stream arrives with only the music in it. */
static void finish_mix(void *context, Uint8 *stream, int size) {
    (void)context;
    Stereo *frames = (Stereo *)stream;
    for (int index = 0; index < frames_in_buffer(size); index++) {
        Stereo music = frames[index], voices = audio.sum_of_voices[index];
        Stereo both = {music.left + voices.left, music.right + voices.right};
        frames[index] = limiter_pass(&audio.limiter, both);
    }
    SDL_zeroa(audio.sum_of_voices);
}

bool audio_open(bool audible) {
    /* This picks libsamplerate. SDL's own resampler clicks between buffers. */
    SDL_SetHint(SDL_HINT_AUDIO_RESAMPLING_MODE, "medium");
    if (!audible) SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
    int saved = quiet_begin();
    bool started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    /* No changes are allowed, so every buffer has this rate, format and size on any device. */
    bool opened =
        started && Mix_OpenAudioDevice(RATE, AUDIO_F32SYS, 2, BUFFER_FRAMES, NULL, 0) == 0;
    quiet_end(saved);
    SDL_ResetHint(SDL_HINT_AUDIODRIVER);
    if (!opened) {
        if (started) SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return false;
    }
    audio.limiter = limiter_make(RATE);
    Mix_AllocateChannels(MAX_VOICES);
    Mix_Volume(-1, 0);
    Mix_SetPostMix(finish_mix, NULL);
    return true;
}

static void free_track(Track *track) {
    Mix_FreeMusic(track->music);
    arena_free(&track->file);
}

void audio_close(void) {
    for (int n = 0; n < audio.sounds.count; n++) Mix_FreeChunk(audio.sounds.items[n].chunk);
    for (int n = 0; n < audio.tracks.count; n++) free_track(&audio.tracks.items[n]);
    memory_free(audio.sounds.items);
    memory_free(audio.tracks.items);
    Mix_SetPostMix(NULL, NULL);
    SDL_zero(audio);
    Mix_CloseAudio();
    Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

/* SDL2 can drop the last milliseconds of an OGG or MP3 file that it resamples, and with them the
 * sound's own fade. */
static void fade_end(Mix_Chunk *chunk) {
    Stereo *frames = (Stereo *)chunk->abuf;
    int count = (int)(chunk->alen / sizeof(Stereo));
    int length = lesser_int(count / 2, END_FADE_FRAMES);
    for (int index = count - length; index < count; index++) {
        float gain = (float)(count - index) / length;
        frames[index] = (Stereo){frames[index].left * gain, frames[index].right * gain};
    }
}

const char *audio_load_sound(int32_t number, const char *bytes, size_t size) {
    if (size == 0) return "it is empty";
    SDL_RWops *file = SDL_RWFromConstMem(bytes, (int)size);
    Mix_Chunk *chunk = Mix_LoadWAV_RW(file, 0);
    SDL_RWclose(file);
    if (!chunk) return Mix_GetError();
    fade_end(chunk);
    while (audio.sounds.count <= number) LIST_PUSH(audio.sounds, (Sound){0});
    Mix_FreeChunk(audio.sounds.items[number].chunk);
    audio.sounds.items[number] = (Sound){.chunk = chunk};
    return NULL;
}

const char *audio_load_music(int32_t number, const char *bytes, size_t size) {
    if (size == 0) return "it is empty";
    Track track = {0};
    void *copy = memcpy(arena_take(&track.file, size, 1), bytes, size);
    track.music = Mix_LoadMUS_RW(SDL_RWFromConstMem(copy, (int)size), 1);
    if (!track.music) {
        free_track(&track);
        return Mix_GetError();
    }
    while (audio.tracks.count <= number) LIST_PUSH(audio.tracks, (Track){0});
    free_track(&audio.tracks.items[number]);
    audio.tracks.items[number] = track;
    if (audio.playing == number) audio.playing = 0;
    return NULL;
}

/* A sound at its limit takes over its own oldest voice. Otherwise it takes a free voice, or else
 * the one that is nearest to its end, so short hits give way and a long horn plays on. */
static int choose_voice(int32_t number) {
    int own_count = 0, own_oldest = 0, best = 0;
    double best_end = INFINITY;
    for (int voice = 0; voice < MAX_VOICES; voice++) {
        double end = -INFINITY, started = audio.voices[voice].started;
        if (Mix_Playing(voice)) {
            end = started + Mix_GetChunk(voice)->alen / (2.0 * sizeof(float) * RATE);
            if (audio.voices[voice].sound == number &&
                (!own_count++ || started < audio.voices[own_oldest].started))
                own_oldest = voice;
        }
        if (end < best_end) {
            best = voice;
            best_end = end;
        }
    }
    return own_count >= VOICES_PER_SOUND ? own_oldest : best;
}

void audio_play(int32_t number, float volume, float pan) {
    if (number >= audio.sounds.count || volume * MIX_MAX_VOLUME < 1) return;
    Sound *sound = &audio.sounds.items[number];
    double now = clock_seconds();
    if (!sound->chunk || (now - sound->started < RETRIGGER_SECONDS && volume < 2 * sound->volume))
        return;
    sound->started = now;
    sound->volume = volume;
    int voice = choose_voice(number);
    audio.voices[voice].sound = number;
    audio.voices[voice].started = now;
    Mix_HaltChannel(voice);
    float level = lesser(volume, 1);
    audio.voices[voice].gain =
        (Stereo){level * clamped(1 - pan, 0, 1), level * clamped(1 + pan, 0, 1)};
    Mix_RegisterEffect(voice, add_voice, NULL, NULL);
    Mix_PlayChannel(voice, sound->chunk, 0);
}

void audio_play_music(int32_t number, float fade_seconds) {
    audio.wanted = number;
    audio.fade_seconds = fade_seconds;
}

/* SDL_mixer's own fades block the next change of music until they end. */
void audio_update(float music_volume) {
    double now = clock_seconds();
    float change = lesser(now - audio.updated, 0.1f) / greater(audio.fade_seconds, 1e-6f);
    audio.updated = now;
    bool stays = audio.playing == audio.wanted;
    audio.level = audio.playing ? clamped(audio.level + (stays ? change : -change), 0, 1) : 0;
    Mix_VolumeMusic(audio.level * music_volume * MIX_MAX_VOLUME);
    if (stays || audio.level > 0) return;
    Mix_HaltMusic();
    audio.playing = audio.wanted;
    if (audio.playing < audio.tracks.count && audio.tracks.items[audio.playing].music)
        Mix_PlayMusic(audio.tracks.items[audio.playing].music, -1);
}
