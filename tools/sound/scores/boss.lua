-- The duel, in D Phrygian: everything leans on the half step from E flat down to D.
local instruments = require("instruments")

local HAMMER = "1:2 1 1 8:2 1:2 1 1 8:2 1:2 5:2"
local POUND = "x... ..x. ..x. x... | x... ..x. x.o. x.o."
local BACKBEAT = [[
  .... x... .... x... | .... x... .... x.oo | .... x... .... x... | .... x..o x.oo xoxx ]]
local SHAKE = "xoxo xoxo xoxo xoxo"
local TOLL = "x | . | . | ."

---@type Score
return {
  tempo = 152,
  level = -19.5,
  hall = 1.5,
  tracks = {
    { name = "brass", play = instruments.brass, steps = 8, level = -1, pan = 0.15, hall = 0.3 },
    {
      name = "horn",
      play = instruments.horn,
      steps = 8,
      level = -5,
      pan = -0.25,
      hall = 0.3,
      lowest_root = "Bb2",
    },
    { name = "aulos", play = instruments.aulos, steps = 16, level = -3, pan = -0.2, hall = 0.3 },
    {
      name = "lute",
      play = instruments.lute,
      steps = 16,
      level = -6,
      pan = 0.5,
      hall = 0.2,
      lowest_root = "Bb2",
    },
    {
      name = "strings",
      play = instruments.strings,
      steps = 1,
      level = -12,
      pan = -0.45,
      hall = 0.4,
      lowest_root = "G3",
    },
    { name = "bass", play = instruments.growl_bass, steps = 16, level = -2, lowest_root = "G1" },
    { name = "war_drum", play = instruments.war_drum, steps = 16, level = 2, hall = 0.1 },
    {
      name = "frame_drum",
      play = instruments.frame_drum,
      steps = 16,
      level = -4,
      pan = 0.35,
      hall = 0.2,
    },
    { name = "snare", play = instruments.snare, steps = 16, level = -6, pan = -0.1, hall = 0.25 },
    {
      name = "sistrum",
      play = instruments.sistrum,
      steps = 16,
      level = -20,
      pan = -0.5,
      hall = 0.1,
    },
    { name = "gong", play = instruments.gong, steps = 1, level = -6, pan = 0.2, hall = 0.3 },
  },
  sections = {
    {
      name = "approach",
      chords = "Dm | Dm | Dm | Eb | Dm | Dm | Cm | Eb",
      parts = {
        bass = [[
          D2:2 D2 D2 D2:2 Eb2:2 D2:2 D2 D2 F2:2 Eb2:2 | D2:2 D2 D2 D2:2 Eb2:2 D2:2 A2:2 C2:2 D2:2 |
          1:2 1 1 1:2 8:2 1:2 1 1 5:2 3:2 | 1:2 1 1 1:2 8:2 5:2 3:2 1:2 1:2 ]],
        horn = "1+5:2 . Eb3+Bb3 1+5:2 .:2 | 1+5:2 . Eb3+Bb3 1+5:2 .:2 | 1+5:2 . 1+5 1+5:2 .:2 | 1+5:8",
        brass = ".:8 | .:8 | .:8 | .:8 | A4:6 Bb4:2 | A4:8 | G4:6 Eb4:2 | G4:4 F4:2 Eb4:2",
        war_drum = POUND,
        frame_drum = "..oo x..o x..o ..oo | ..oo x..o ..xo ..xx",
        sistrum = "x.o. x.o. x.o. x.o.",
        gong = TOLL,
      },
    },
    {
      name = "challenge",
      chords = "Dm | Eb | Dm | Cm | Gm | Eb | Cm | Dm",
      parts = {
        brass = [[
          D4:3 A4:3 G4 A4  | Bb4:3 G4:3 Eb4:2 | F4 G4 A4:2 D5:3 A4 | C5:3 Bb4 G4:4 |
          Bb4:3 D5:3 C5 D5 | Eb5:3 Bb4:3 G4:2 | C5 Bb4 G4:2 F4 G4 Eb4:2 | D4:6 .:2 ]],
        horn = "1+5:2 . 1+5:2 . 1+5 .",
        lute = "8 8 12 8 10 8 12 8 8 8 12 8 15 12 10 8",
        bass = HAMMER,
        war_drum = POUND,
        snare = BACKBEAT,
        sistrum = SHAKE,
      },
    },
    {
      name = "sorcery",
      chords = "Gm | Gm | Eb | Dm | Cm | Bb | Eb | Eb",
      parts = {
        aulos = [[
          D5:4 Eb5 D5 C5 D5 G5:4 D5:4       | Eb5 D5 C5 Bb4 C5 Bb4 A4 Bb4 G4:6 .:2 |
          Bb4:4 C5 Bb4 A4 Bb4 Eb5:4 G5:4    | F5 Eb5 D5 Eb5 D5:2 C5:2 A4:6 .:2     |
          G4:2 C5:2 Eb5:2 D5 C5 G5:6 Eb5:2  | F5:4 G5 F5 Eb5 F5 D5:4 Bb4:4         |
          Eb5 F5 G5:2 Eb5 F5 G5:2 Bb5:4 G5:4 | Bb5 A5 G5 F5 G5 F5 Eb5 D5 Eb5:6 .:2 ]],
        strings = "1+3+5",
        bass = "1:6 1:2 .:2 1:2 1:2 1 1",
        war_drum = "x... ..x. .... .... | x... ..x. .... ..o.",
        frame_drum = "..o. o... ..oo x.oo",
        snare = [[
          .:8 x .:7 | .:8 x .:7 | .:8 x .:7 | .:8 x... ..oo | .:8 x .:7 | .:8 x... ..oo |
          x.o. x.o. x.o. x.oo | xooo xooo xoxo xxxx ]],
        gong = TOLL,
      },
    },
    {
      name = "fury",
      chords = "Dm | Eb | Dm | Eb | Bb | Cm | Eb | Eb",
      parts = {
        brass = [[
          D5:3 A4:3 D5:2 | Eb5:3 Bb4:3 Eb5:2 | F5:3 Eb5 D5:2 A4:2 | G5:3 F5 Eb5:4 |
          F5:3 D5:3 Bb4:2 | Eb5:3 C5:3 G4:2 | Bb4 Bb4 C5 D5 Eb5:2 Bb4:2 | G4:2 F4:2 Eb4:3 . ]],
        horn = "5+8:3 5+8:3 5+10:2",
        lute = "15 12 10 8 12 10 8 5 15 12 10 8 12 10 8 5",
        strings = "1+5+8",
        bass = HAMMER,
        war_drum = "x.o. x.o. x.o. x.oo",
        frame_drum = ".:16 | .... ..oo .oxo ..xo",
        snare = BACKBEAT,
        sistrum = SHAKE,
        gong = TOLL,
      },
    },
  },
}
