-- The field, in D minor. It repeats for ten minutes, so the tune passes between instruments and
-- the drums fall away in the middle to rest the ear.
local instruments = require("instruments")

local GALLOP = "1:2 1 1 1:2 1 1 1:2 1 1 5:2 8:2"
local STRIDE = "1:3 1 .:2 1:2 1:2 8:2 5:2 1:2"
local RIPPLE = "8 . 5 8 10 . 8 5 8 . 5 8 12 10 8 5"
local MARCH_DRUM = "x... ..x. x... .... | x... ..x. x..o ..o."
local MARCH_SNARE = [[
  .... x... .... x... | .... x... .... x..o | .... x... .... x... | .... x..o .o.o x.oo ]]
local SHAKE = "x.oo x.oo x.oo x.oo"
local OPENING_GONG = "x | . | . | . | . | . | . | ."

---@type Score
return {
  tempo = 128,
  level = -21,
  hall = 1.7,
  tracks = {
    { name = "brass", play = instruments.brass, steps = 8, level = -1, pan = 0.15, hall = 0.3 },
    {
      name = "horn",
      play = instruments.horn,
      steps = 8,
      level = -7,
      pan = -0.3,
      hall = 0.35,
      lowest_root = "A2",
    },
    { name = "aulos", play = instruments.aulos, steps = 16, level = -3, pan = -0.25, hall = 0.3 },
    { name = "flute", play = instruments.flute, steps = 8, level = -4, pan = 0.25, hall = 0.45 },
    { name = "solo_lute", play = instruments.lute, steps = 16, level = 1, pan = 0.2, hall = 0.3 },
    {
      name = "lute",
      play = instruments.lute,
      steps = 16,
      level = -7,
      pan = -0.5,
      hall = 0.2,
      lowest_root = "A2",
    },
    {
      name = "lyre",
      play = instruments.lyre,
      steps = 8,
      level = -5,
      pan = -0.35,
      hall = 0.3,
      lowest_root = "A2",
    },
    {
      name = "strings",
      play = instruments.strings,
      steps = 1,
      level = -14,
      pan = 0.45,
      hall = 0.4,
      lowest_root = "F3",
    },
    { name = "bass", play = instruments.bass, steps = 16, level = -3, lowest_root = "A1" },
    { name = "war_drum", play = instruments.war_drum, steps = 16, level = 1, hall = 0.08 },
    {
      name = "frame_drum",
      play = instruments.frame_drum,
      steps = 16,
      level = -5,
      pan = 0.35,
      hall = 0.2,
    },
    { name = "snare", play = instruments.snare, steps = 16, level = -7, pan = -0.1, hall = 0.25 },
    {
      name = "sistrum",
      play = instruments.sistrum,
      steps = 16,
      level = -20,
      pan = 0.5,
      hall = 0.1,
    },
    { name = "gong", play = instruments.gong, steps = 1, level = -8, pan = -0.2, hall = 0.3 },
  },
  sections = {
    {
      name = "muster",
      chords = "Dm | Dm | Bb | C | Dm | Dm | Gm | A",
      parts = {
        solo_lute = [[
          D4:2 D4 E4 F4:2 D4:2 A4:3 G4 F4:2 E4:2    | D4:2 D4 E4 F4:2 A4:2 D5:3 C5 A4:4     |
          Bb4:2 Bb4 A4 F4:2 D4:2 F4:3 G4 Bb4:2 A4:2 | G4:2 G4 F4 E4:2 C4:2 E4:2 G4:2 C5:4   |
          D5:2 D5 E5 F5:2 D5:2 A5:3 G5 F5:2 E5:2    | D5:2 A4 D5 F5:2 E5:2 D5:3 C5 A4:4     |
          Bb4:2 G4 Bb4 D5:2 Bb4:2 G5:3 F5 E5:2 D5:2 | C#5:2 A4 C#5 E5:2 C#5:2 A4:2 G4 F4 E4:4 ]],
        horn = "1+5:2 . 1+5 .:4 | .:6 1+5 1+5",
        bass = GALLOP,
        war_drum = MARCH_DRUM,
        frame_drum = "..o. x..o ..o. x.o. | ..o. x..o ..oo x.xo",
        sistrum = SHAKE,
        gong = OPENING_GONG,
      },
    },
    {
      name = "theme",
      chords = "Dm | C | Bb | Dm | Gm | F | Bb | A",
      parts = {
        brass = [[
          D4:3 E4 F4:2 A4:2  | G4:3 E4 C5:3 G4  | Bb4:3 A4 G4 F4 G4:2 | A4:6 . A4 |
          Bb4:3 C5 D5:2 G4:2 | C5:3 A4 F4:2 A4:2 | F4 G4 Bb4:2 A4 G4 F4 D4 | E4:6 .:2 ]],
        lute = RIPPLE,
        bass = STRIDE,
        war_drum = MARCH_DRUM,
        snare = MARCH_SNARE,
        sistrum = SHAKE,
      },
    },
    {
      name = "theme answered",
      chords = "Dm | C | Bb | F | Gm | Dm | A | Dm",
      parts = {
        brass = [[
          D4:3 E4 F4:2 A4:2 | G4:3 C5 E5:3 C5 | D5:3 C5 Bb4 C5 D5:2 | C5:6 . A4 |
          D5:3 C5 Bb4:2 G4:2 | A4:3 G4 F4:2 D4:2 | E4 F4 G4:2 A4:2 C#4:2 | D4:6 .:2 ]],
        horn = [[
          A3:4 D4:4 | E4:4 G3:4 | F3:4 Bb3:4 | A3:2 C4:2 F4 E4 C4:2 |
          Bb3:4 D4:4 | D4:4 A3:4 | C#4:4 A3:4 | F3:2 A3 G3 F3 E3 D3:2 ]],
        lute = RIPPLE,
        strings = "1+3+5",
        bass = GALLOP,
        war_drum = MARCH_DRUM,
        frame_drum = ".... .... ..o. ..o. | ..oo .... ..o. ..xo",
        snare = MARCH_SNARE,
        sistrum = SHAKE,
      },
    },
    {
      name = "lull",
      chords = "Bb | F | C | Dm | Bb | F | Gm | C",
      parts = {
        flute = [[
          F5:4 D5:2 F5 G5   | A5:3 G5 F5:2 C5:2 | E5:3 F5 G5:2 E5:2 | D5:6 . A4 |
          D5:2 F5:2 Bb5:3 A5 | C6:3 A5 F5:4     | G5:2 Bb5 A5 G5:2 D5:2 | E5:6 .:2 ]],
        lyre = "1 5 8 10 12 10 8 5",
        strings = "1+3+5",
        bass = "1:6 .:10 | 1:6 .:6 5:4",
        frame_drum = "x... ..o. ..o. .... | x... ..o. ..o. o.o.",
        sistrum = ".... o... .... o...",
      },
    },
    {
      name = "two armies",
      chords = "Gm | Gm | Dm | Dm | Eb | Bb | Gm | A",
      parts = {
        aulos = [[
          G4:2 A4 Bb4 D5:3 C5 Bb4 A4 Bb4:2 G4:4 | .:16 | A4:2 D5 E5 F5:3 E5 D5 C5 D5:2 A4:4 | .:16 |
          Bb4:2 Eb5 F5 G5:3 F5 Eb5 D5 Eb5:2 Bb4:4 | .:16 | D5:2 Bb4 D5 G5:4 D5:2 Bb4 D5 G5:4 |
          A5:2 G5 F5 E5:2 F5 E5 C#5:4 .:4 ]],
        brass = [[
          .:8 | G3 G3 D4:2 G4:3 . | .:8 | D4 D4 F4:2 A4:3 . |
          .:8 | F4 F4 Bb4:2 D5:3 . | Bb3:4 D4:4 | E4:4 A4 A4 Bb4 C#5 ]],
        horn = "1+5 .:2 1+5 .:2 1+5 .",
        bass = "1:3 1:3 1:2 1:3 1:3 8:2",
        war_drum = "x... ..x. .... x...",
        frame_drum = "..oo x..o x.o. ..oo | ..oo x..o x.xo ..xx",
        snare = [[
          .:16 | .:16 | .:16 | .:12 o.oo | .... x... .... x... | .... x... .... x.oo |
          o.o. x.o. o.o. x.oo | x.oo x.oo xooo xoxx ]],
        sistrum = "..x. ..x. ..x. ..x.",
      },
    },
    {
      name = "the crown holds",
      chords = "Dm | Bb | F | C | Gm | Bb | C | A",
      parts = {
        brass = [[
          D5:3 A4 D5:2 E5:2 | F5:3 D5 Bb4:4     | C5:3 A4 C5:2 F5:2 | E5:3 C5 G4:4 |
          Bb4:3 C5 D5:2 G5:2 | F5:3 E5 D5:2 Bb4:2 | C5:2 E5 D5 C5:2 G4:2 | A4:4 C#5:2 E5 . ]],
        horn = "10:3 8 10:4 | 8:3 5 10:4",
        lute = "8 5 8 10 12 10 8 5 8 5 8 10 12 15 12 10",
        strings = "1+3+5",
        bass = GALLOP,
        war_drum = "x... o.x. x... o... | x... o.x. x..o o.x.",
        frame_drum = ".:16 | .:16 | .:16 | .... ..oo x.oo .oxo",
        snare = MARCH_SNARE,
        sistrum = "xooo xooo xooo xooo",
        gong = OPENING_GONG,
      },
    },
  },
}
