/* Listens through a modelled device, which takes sound only when a test asks for it. */
#include "sound_files.h"

#include "platform/audio.h"
#include "platform/audio_limiter.h"
#include "platform/clock.h"
#include <SDL_mixer.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { HIT_HZ = 1800, HORN_HZ = 300 };

static SDL_AudioSpec mix;
static int device_rate;
static SDL_AudioStream *to_device;
static LIST_OF(Stereo) heard;

/* Like SDL, this puts a stream between the mix and a device of another rate. */
SDL_AudioDeviceID SDL_OpenAudioDevice(const char *device, int iscapture,
                                      const SDL_AudioSpec *desired, SDL_AudioSpec *obtained,
                                      int allowed_changes) {
    (void)device, (void)iscapture;
    assert_int_equal(allowed_changes, 0);
    mix = *desired;
    mix.size = mix.samples * sizeof(Stereo);
    *obtained = mix;
    to_device = SDL_NewAudioStream(mix.format, 2, mix.freq, mix.format, 2, device_rate);
    return 2;
}

/* Time passes only as sound is heard. */
double clock_seconds(void) { return 1 + (double)heard.count / device_rate; }
void clock_sleep(double seconds) { fail_msg("it slept for %g s", seconds); }

static void open_device(int rate) {
    device_rate = rate;
    heard.count = 0;
    assert_true(audio_open(false));
}

static void close_device(void) {
    SDL_FreeAudioStream(to_device);
    audio_close();
}

static int start(void **state) {
    (void)state;
    open_device(44100);
    return 0;
}

static int stop(void **state) {
    (void)state;
    close_device();
    return 0;
}

/* The game's frames go on meanwhile, with the music at `music_volume`. */
static void listen_until(double seconds, float music_volume) {
    static Stereo buffer[4096];
    while (heard.count <= seconds * device_rate) {
        audio_update(music_volume);
        mix.callback(mix.userdata, (Uint8 *)buffer, (int)mix.size);
        SDL_AudioStreamPut(to_device, buffer, (int)mix.size);
        int size = SDL_AudioStreamAvailable(to_device), count = size / (int)sizeof(Stereo);
        LIST_RESERVE(heard, count + 1);
        heard.count +=
            SDL_AudioStreamGet(to_device, heard.items + heard.count, size) / sizeof(Stereo);
    }
}

static void load(const char *(*loader)(int32_t, const char *, size_t), int number, Tone tone) {
    SoundFile file = wav_file(tone);
    assert_null(loader(number, file.bytes, file.size));
    memory_free(file.bytes);
}

static Tone plain_tone(int hertz, double seconds) {
    return (Tone){44100, 2, hertz, seconds, .level = 1, .in_floats = true};
}

static Stereo peak(double from, double to) {
    Stereo most = {0};
    for (int frame = from * device_rate; frame < to * device_rate; frame++) {
        most.left = greater(most.left, fabsf(heard.items[frame].left));
        most.right = greater(most.right, fabsf(heard.items[frame].right));
    }
    return most;
}

/* The level of one pitch on the left. The stretch should be a whole number of its waves. */
static float strength(int hertz, double from, double to) {
    double across = 0, up = 0;
    for (int frame = from * device_rate; frame < to * device_rate; frame++) {
        across += heard.items[frame].left * cos(TAU * hertz * frame / device_rate);
        up += heard.items[frame].left * sin(TAU * hertz * frame / device_rate);
    }
    return 2 * hypot(across, up) / ((to - from) * device_rate);
}

/* Two samples of a sine foretell the next. This is the furthest that any is from that. */
static float worst_click(int hertz, double from, double to) {
    float turn = 2 * cos(TAU * hertz / device_rate), worst = 0;
    for (int frame = from * device_rate + 2; frame < to * device_rate; frame++) {
        const Stereo *at = heard.items + frame;
        worst = greater(worst, fabsf(at[0].left - turn * at[-1].left + at[-2].left));
        worst = greater(worst, fabsf(at[0].right - turn * at[-1].right + at[-2].right));
    }
    return worst;
}

static void expect_clean(const char *what, double from, double to, float most) {
    float click = worst_click(440, from, to), level = strength(440, from, to);
    if (click > most || fabs(level - 0.5) > 0.01)
        fail_msg("%s on a device of %d Hz has a click of %g and a level of %g; was SDL built with "
                 "libsamplerate?",
                 what, device_rate, click, level);
}

static void play_on_each_device(const char *format, int rate, int channels) {
    static const int DEVICE_RATES[] = {44100, 48000, 96000};
    SoundFile file = short_tone(format, rate, channels);
    char sound[64], music[64];
    SDL_snprintf(sound, sizeof sound, "sound %d-%d.%s", rate, channels, format);
    SDL_snprintf(music, sizeof music, "music %d-%d.%s", rate, channels, format);
    /* A lossy file is least exact at its two ends, which meet at a seam. A gap there would be a
     * click of 0.03, and would also put the waves out of step and so lower the level. */
    float most = 0.0005f, most_at_seam = SDL_strcmp(format, "wav") == 0 ? most : 0.015f;
    for (size_t index = 0; index < SDL_arraysize(DEVICE_RATES); index++) {
        close_device();
        open_device(DEVICE_RATES[index]);
        assert_null(audio_load_sound(1, file.bytes, file.size));
        assert_null(audio_load_music(1, file.bytes, file.size));
        audio_play(1, 1, 0);
        listen_until(0.3, 1);
        expect_clean(sound, 0.05, 0.15, most);
        assert_true(peak(0.175, 0.18).right > 0.4f && peak(0.22, 0.3).right < 0.001f);
        assert_true(worst_click(440, 0.15, 0.3) < 0.015f);
        audio_play_music(1, 0);
        listen_until(1.1, 1);
        expect_clean(music, 0.5, 1.1, most_at_seam);
    }
    memory_free(file.bytes);
}

static void no_rate_clicks_in_a_sound_in_music_or_at_its_seam(void **state) {
    (void)state;
    static const int RATES[] = {22050, 32000, 48000, 96000};
    for (size_t index = 0; index < SDL_arraysize(RATES); index++)
        for (int channels = 1; channels <= 2; channels++) {
            play_on_each_device("wav", RATES[index], channels);
            play_on_each_device("ogg", RATES[index], channels);
            if (RATES[index] <= 48000) play_on_each_device("mp3", RATES[index], channels);
        }
    play_on_each_device("wav", 44100, 2);
}

static void a_thousand_hits_neither_clip_nor_drown_a_horn(void **state) {
    (void)state;
    load(audio_load_sound, 1, plain_tone(HIT_HZ, 0.4));
    load(audio_load_sound, 2, plain_tone(HORN_HZ, 0.2));
    for (int wave = 1; wave <= 5; wave++) {
        for (int hit = 0; hit < 1000; hit++) audio_play(1, 1, 0);
        assert_in_range(Mix_Playing(-1), 1, VOICES_PER_SOUND);
        listen_until(0.07 * wave, 1);
    }
    audio_play(2, 1, 0);
    listen_until(0.6, 1);
    assert_float_equal(peak(0, 0.6).left, 0.9, 0.001);
    assert_true(strength(HORN_HZ, 0.4, 0.5) > 0.2f);
}

static void a_mix_far_too_loud_keeps_its_shape(void **state) {
    (void)state;
    load(audio_load_music, 1, plain_tone(HORN_HZ, 1));
    audio_play_music(1, 0);
    for (int number = 1; number <= 2 * MAX_VOICES; number++) {
        load(audio_load_sound, number, plain_tone(HORN_HZ, 0.5));
        audio_play(number, 1, 0);
    }
    listen_until(0.5, 1);
    assert_float_equal(peak(0, 0.5).left, 0.9, 0.001);
    assert_float_equal(strength(HORN_HZ, 0.05, 0.45), 0.9, 0.005);
    assert_true(worst_click(HORN_HZ, 0.05, 0.45) < 0.0005f);
}

static void the_limiter_turns_down_without_a_click(void **state) {
    (void)state;
    for (int number = 1; number <= 2; number++) {
        load(audio_load_sound, number, plain_tone(50, 0.5));
        audio_play(number, 1, 0);
    }
    listen_until(0.5, 1);
    assert_float_equal(peak(0, 0.5).left, 0.9, 0.001);
    /* This starts after the sound's own first corner, and before it reaches the ceiling. */
    assert_true(worst_click(50, 0.0016, 0.45) < 0.005f);
    assert_true(worst_click(50, 0.02, 0.45) < 0.0001f);
}

static void a_quiet_sound_has_exactly_its_volume(void **state) {
    (void)state;
    static const float VOLUMES[] = {0.8f, 0.1f, 0.011f, 0.01f};
    load(audio_load_sound, 1, plain_tone(HORN_HZ, 0.1));
    for (size_t index = 0; index < SDL_arraysize(VOLUMES); index++) {
        double from = 0.2 * index, to = from + 0.2;
        audio_play(1, VOLUMES[index], 0);
        listen_until(to, 1);
        assert_float_equal(peak(from, to).left / VOLUMES[index], 1, 0.001);
    }
}

static void quiet_music_keeps_each_step_of_its_volume(void **state) {
    (void)state;
    load(audio_load_music, 1, plain_tone(HORN_HZ, 1));
    audio_play_music(1, 0);
    for (int step = 1; step <= 3; step++) {
        float volume = (float)step / MIX_MAX_VOLUME;
        listen_until(0.2 * step, volume);
        assert_float_equal(peak(0.2 * step - 0.1, 0.2 * step).left / volume, 1, 0.001);
    }
}

static void the_level_comes_back_after_sounds_that_are_beyond_all_range(void **state) {
    (void)state;
    static const double LEVELS[] = {INFINITY, 1e30};
    for (int number = 1; number <= 2; number++) {
        load(audio_load_sound, number,
             (Tone){44100, 2, HIT_HZ, 0.1 * number, LEVELS[number - 1], .in_floats = true});
        audio_play(number, 1, 0);
    }
    load(audio_load_sound, 3, plain_tone(HORN_HZ, 3));
    audio_play(3, 0.5f, 0);
    listen_until(3, 1);
    assert_float_equal(peak(0, 3).left, 0.9, 0.001);
    assert_float_equal(strength(HORN_HZ, 2.5, 2.9), 0.5, 0.0001);
}

static void a_sound_on_the_right_is_louder_there(void **state) {
    (void)state;
    load(audio_load_sound, 1, plain_tone(HORN_HZ, 0.1));
    assert_non_null(audio_load_sound(1, "not a sound", 11));
    audio_play(1, 0.5f, 0.75f);
    listen_until(0.2, 1);
    assert_float_equal(peak(0, 0.2).right, 0.5, 0.001);
    assert_float_equal(peak(0, 0.2).left, 0.125, 0.001);
}

static void music_fades_out_before_the_next_fades_in(void **state) {
    (void)state;
    load(audio_load_music, 1, plain_tone(HORN_HZ, 1));
    load(audio_load_music, 2, plain_tone(HIT_HZ, 1));
    audio_play_music(1, 0);
    listen_until(0.2, 0.5f);
    audio_play_music(2, 0.4f);
    listen_until(1.2, 0.5f);
    assert_float_equal(strength(HORN_HZ, 0.1, 0.2), 0.5, 0.005);
    assert_float_equal(strength(HORN_HZ, 0.35, 0.45), 0.25, 0.03);
    assert_float_equal(strength(HIT_HZ, 0.35, 0.45), 0, 0.01);
    assert_float_equal(strength(HIT_HZ, 0.75, 0.85), 0.25, 0.03);
    assert_float_equal(strength(HIT_HZ, 1.1, 1.2), 0.5, 0.005);
}

static void a_file_may_be_loaded_again_while_it_plays(void **state) {
    (void)state;
    load(audio_load_sound, 1, plain_tone(HORN_HZ, 1));
    load(audio_load_music, 1, plain_tone(HORN_HZ, 1));
    audio_play(1, 0.2f, 0);
    audio_play_music(1, 0);
    listen_until(0.1, 0.5f);
    load(audio_load_sound, 1, plain_tone(HORN_HZ, 0.01));
    load(audio_load_music, 1, plain_tone(HIT_HZ, 1));
    listen_until(0.4, 0.5f);
    assert_float_equal(strength(HORN_HZ, 0.2, 0.4), 0, 0.001);
    assert_float_equal(strength(HIT_HZ, 0.2, 0.4), 0.5, 0.005);
    load(audio_load_sound, 2, plain_tone(HORN_HZ, 1));
    audio_play(2, 0.2f, 0);
    listen_until(0.6, 0.5f);
    assert_float_equal(strength(HORN_HZ, 0.5, 0.6), 0.2, 0.001);
}

static void opening_with_no_driver_fails(void **state) {
    (void)state;
    SDL_SetHint(SDL_HINT_AUDIODRIVER, "none");
    SDL_setenv("SDL_AUDIODRIVER", "none", 1);
    assert_false(audio_open(true));
    assert_true(audio_open(false));
    close_device();
}

#define WITH_DEVICE(test) cmocka_unit_test_setup_teardown(test, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_DEVICE(no_rate_clicks_in_a_sound_in_music_or_at_its_seam),
        WITH_DEVICE(a_thousand_hits_neither_clip_nor_drown_a_horn),
        WITH_DEVICE(a_mix_far_too_loud_keeps_its_shape),
        WITH_DEVICE(the_limiter_turns_down_without_a_click),
        WITH_DEVICE(a_quiet_sound_has_exactly_its_volume),
        WITH_DEVICE(quiet_music_keeps_each_step_of_its_volume),
        WITH_DEVICE(the_level_comes_back_after_sounds_that_are_beyond_all_range),
        WITH_DEVICE(a_sound_on_the_right_is_louder_there),
        WITH_DEVICE(music_fades_out_before_the_next_fades_in),
        WITH_DEVICE(a_file_may_be_loaded_again_while_it_plays),
        cmocka_unit_test(opening_with_no_driver_fails),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    memory_free(heard.items);
    return failures;
}
