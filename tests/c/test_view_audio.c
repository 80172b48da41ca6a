/* Records what would be heard with SDL's disk driver. */
#include "scratch_folder.h"

#include "base/geometry.h"
#include "base/memory.h"
#include "platform/audio.h"
#include "platform/disk.h"
#include <SDL.h>
#include <SDL_mixer.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { FILE_RATE = 22050, MIX_RATE = 44100, HIT_HZ = 1800, HORN_HZ = 300 };

typedef struct Recording {
    float peak[2], horn;
} Recording;

static char folder[4096], path[4200];

/* A full-scale tone, as a 16-bit mono WAV file. */
static void load_tone(const char *(*load)(int32_t, const char *, size_t), int number, int hertz,
                      float seconds) {
    static char file[44 + 2 * 10 * FILE_RATE];
    uint32_t count = seconds * FILE_RATE;
    uint32_t header[] = {SDL_FOURCC('R', 'I', 'F', 'F'),
                         36 + 2 * count,
                         SDL_FOURCC('W', 'A', 'V', 'E'),
                         SDL_FOURCC('f', 'm', 't', ' '),
                         16,
                         0x10001,
                         FILE_RATE,
                         2 * FILE_RATE,
                         0x100002,
                         SDL_FOURCC('d', 'a', 't', 'a'),
                         2 * count};
    SDL_RWops *out = SDL_RWFromMem(file, sizeof file);
    for (size_t word = 0; word < SDL_arraysize(header); word++) SDL_WriteLE32(out, header[word]);
    for (uint32_t index = 0; index < count; index++)
        SDL_WriteLE16(out, (int16_t)(32000 * sin(TAU * hertz * index / FILE_RATE)));
    SDL_RWclose(out);
    assert_null(load(number, file, 44 + 2 * count));
}

static int start(void **state) {
    (void)state;
    scratch_make(folder);
    SDL_snprintf(path, sizeof path, "%s/heard.raw", folder);
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", path, 1);
    return !audio_open(true);
}

static void listen_until_silent(void) {
    while (Mix_Playing(-1)) SDL_Delay(5);
}

/* `horn` is the greatest strength of HORN_HZ in any twentieth of a second. */
static Recording finish(void) {
    audio_close();
    char *bytes;
    size_t size;
    assert_null(disk_read(path, &bytes, &size));
    const float *samples = (float *)bytes;
    Recording heard = {0};
    Vec2 sum = {0};
    for (size_t frame = 0; frame < size / (2 * sizeof(float)); frame++) {
        for (int side = 0; side < 2; side++)
            heard.peak[side] = greater(heard.peak[side], fabsf(samples[2 * frame + side]));
        double phase = TAU * HORN_HZ * frame / MIX_RATE;
        sum = vec_along(sum, (Vec2){cos(phase), sin(phase)}, samples[2 * frame] * 40 / MIX_RATE);
        heard.horn = greater(heard.horn, vec_length(sum));
        if (frame % (MIX_RATE / 20) == 0) sum = (Vec2){0};
    }
    memory_free(bytes);
    scratch_remove(folder);
    return heard;
}

static void a_thousand_hits_neither_clip_nor_drown_a_horn(void **state) {
    (void)state;
    load_tone(audio_load_sound, 1, HIT_HZ, 0.4f);
    load_tone(audio_load_sound, 2, HORN_HZ, 0.2f);
    for (int wave = 0; wave < 5; wave++) {
        for (int hit = 0; hit < 1000; hit++) audio_play(1, 1, 0);
        assert_in_range(Mix_Playing(-1), 0, VOICES_PER_SOUND);
        SDL_Delay(55);
    }
    audio_play(2, 1, 0);
    listen_until_silent();
    Recording heard = finish();
    assert_true(heard.peak[0] > 0.5f && heard.peak[0] < 0.95f);
    assert_true(heard.horn > 0.15f);
}

static void more_sounds_than_voices_do_not_clip(void **state) {
    (void)state;
    for (int number = 1; number <= 2 * MAX_VOICES; number++)
        load_tone(audio_load_sound, number, HIT_HZ, 0.1f);
    for (int number = 1; number <= 2 * MAX_VOICES; number++) audio_play(number, 1, 0);
    listen_until_silent();
    Recording heard = finish();
    assert_true(heard.peak[0] > 0.5f && heard.peak[0] < 0.95f);
}

static void a_sound_on_the_right_is_louder_there(void **state) {
    (void)state;
    load_tone(audio_load_sound, 1, HIT_HZ, 0.1f);
    assert_non_null(audio_load_sound(1, "not a sound", 11));
    audio_play(1, 0.5f, 0.75f);
    listen_until_silent();
    Recording heard = finish();
    assert_float_equal(heard.peak[1], 0.5, 0.04);
    assert_float_equal(heard.peak[0], 0.125, 0.02);
}

static void music_plays_and_fades_out(void **state) {
    (void)state;
    load_tone(audio_load_music, 1, HORN_HZ, 10);
    audio_play_music(1, 0);
    do audio_update(0.5f);
    while (Mix_GetMusicPosition(NULL) < 0.2);
    audio_play_music(0, 0.3f);
    audio_update(0.5f);
    assert_true(Mix_PlayingMusic());
    while (Mix_PlayingMusic()) audio_update(0.5f);
    assert_float_equal(finish().horn, 0.5, 0.04);
}

static void opening_with_no_device_fails(void **state) {
    (void)state;
    SDL_setenv("SDL_AUDIODRIVER", "none", 1);
    assert_false(audio_open(true));
    assert_true(audio_open(false));
    audio_close();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_thousand_hits_neither_clip_nor_drown_a_horn, start),
        cmocka_unit_test_setup(more_sounds_than_voices_do_not_clip, start),
        cmocka_unit_test_setup(a_sound_on_the_right_is_louder_there, start),
        cmocka_unit_test_setup(music_plays_and_fades_out, start),
        cmocka_unit_test(opening_with_no_device_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
