-- What reaches the device, as SDL's disk driver records it.
local ffi = require("ffi")
local harness = require("tests.e2e.harness")

local DEVICE_RATE, HERTZ = 44100, 440
local SOUNDS, MUSIC = 0.8, 0.6 -- the player's volumes

--- Half a second of a sine at 48 kHz, as a WAV file of 16 bits.
local function tone(level)
  local samples = ffi.new("int16_t[24000]")
  for frame = 0, 23999 do
    samples[frame] = level * 32767 * math.sin(2 * math.pi * HERTZ * frame / 48000)
  end
  local function words(...)
    return ffi.string(ffi.new("uint32_t[?]", select("#", ...), ...), 4 * select("#", ...))
  end
  return ("RIFF%sWAVEfmt %sdata%s"):format(
    words(48036),
    words(16, 0x10001, 48000, 96000, 0x100002),
    words(48000) .. ffi.string(samples, 48000)
  )
end

local function game(enter, files)
  files["game.lua"] = ('game { width = 64, height = 64 } state "s" { enter = function() %s end }'):format(
    enter
  )
  return harness.folder(files)
end

--- The left channel from its first sound on, once there are that many seconds of it.
local function listen(words, seconds)
  local path = harness.path(".raw")
  local env = { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = path }
  local process = harness.start(words, { window = true, env = env })
  local heard = harness.wait_until(function()
    -- Each look goes through the whole recording.
    harness.sleep(0.05)
    local has_ended, raw, left = process:status(), harness.read(path) or "", {}
    local samples = ffi.cast("const float *", raw)
    for frame = 0, math.floor(#raw / 8) - 1 do
      if left[1] or samples[2 * frame] ~= 0 then left[#left + 1] = samples[2 * frame] end
    end
    return #left >= seconds * DEVICE_RATE and { left = left, seconds = seconds } or has_ended
  end)
  process:stop()
  assert(type(heard) == "table", "nothing was heard\n" .. process:output())
  return heard
end

--- After its first moments it is at this level, and each sample is where two before it foretell.
local function expect_sine(heard, level)
  local left, turn, peak, click = heard.left, 2 * math.cos(2 * math.pi * HERTZ / DEVICE_RATE), 0, 0
  for at = 0.1 * DEVICE_RATE, heard.seconds * DEVICE_RATE do
    peak = math.max(peak, math.abs(left[at]))
    click = math.max(click, math.abs(left[at] - turn * left[at - 1] + left[at - 2]))
  end
  assert(math.abs(peak - level) < 0.01, ("its level is %g"):format(peak))
  assert(click < 0.0005, ("it has a click of %g"):format(click))
end

for _, case in ipairs({
  { "a sound", 'sound.play("a")', "sounds/a.wav", SOUNDS },
  { "a sound with a place", 'sound.play("a", 0, 0, 0.5)', "sounds/a.wav", SOUNDS / 2 },
  { "music", 'music.play("a", 0)', "music/a.wav", MUSIC },
}) do
  harness.test(case[1] .. " from the first state's enter is heard, and in a replay", function()
    local folder, replay = game(case[2], { [case[3]] = tone(0.5) }), harness.path()
    expect_sine(listen({ "play", folder, "--ticks", 600 }, 0.4), 0.5 * case[4])
    harness.run({ "run", folder, "--ticks", 600, "--record", replay })
    expect_sine(listen({ "replay", replay, "--watch" }, 0.4), 0.5 * case[4])
  end)
end

harness.test("music at 48 kHz has no clicks, even where it loops", function()
  local folder = game('music.play("a", 0)', { ["music/a.wav"] = tone(0.5) })
  expect_sine(listen({ "play", folder, "--ticks", 600 }, 1.2), 0.5 * MUSIC)
end)

harness.test("a mix that is far too loud is turned down, not clipped", function()
  local folder = game('for name in ("abcdef"):gmatch(".") do sound.play(name) end', {})
  for name in ("abcdef"):gmatch(".") do
    harness.write(("%s/sounds/%s.wav"):format(folder, name), tone(1))
  end
  local heard = listen({ "play", folder, "--ticks", 600 }, 0.4)
  expect_sine(heard, 0.9)
end)

harness.finish()
