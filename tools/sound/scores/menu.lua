-- The king's theme: lyre and flute in D Dorian. The note text is described in synth/notation.lua.
local instruments = require("instruments")

---@type Score
return {
  tempo = 84,
  level = -22,
  hall = 2.6,
  tracks = {
    { name = "flute", play = instruments.flute, steps = 8, level = -2, pan = 0.2, hall = 0.4 },
    { name = "solo_lyre", play = instruments.lyre, steps = 8, level = 2, pan = -0.1, hall = 0.35 },
    {
      name = "lyre",
      play = instruments.lyre,
      steps = 8,
      level = -2,
      pan = -0.35,
      hall = 0.3,
      lowest_root = "C3",
    },
    {
      name = "strings",
      play = instruments.strings,
      steps = 8,
      level = -13,
      pan = 0.2,
      hall = 0.4,
      lowest_root = "C2",
    },
    { name = "drum", play = instruments.frame_drum, steps = 8, level = -8, pan = 0.1, hall = 0.4 },
  },
  sections = {
    {
      name = "theme",
      chords = "Dm | C | G | Dm | F | C | G | Am",
      parts = {
        flute = [[
          D5:3 E5 F5:2 A5:2 | G5:3 F5 E5:2 C5:2 | D5:2 G5:2 B5:3 G5     | A5:6 .:2 |
          A5:3 G5 A5:2 C6:2 | G5:3 F5 E5:2 G5:2 | B4:2 D5:2 G5 F5 E5 D5 | E5:6 .:2 ]],
        lyre = "1 5 8 10 12:2 10:2 | 1 5 8 10 12:2 8:2 | 1 5 8 5 10:2 8:2 | 1 5 8 10 12 10 8 5",
        strings = "1+5:8",
        drum = "x....... | x.....o.",
      },
    },
    {
      name = "lyre answers",
      chords = "F | G | Am | Em",
      parts = {
        solo_lyre = "A4 C5 F5:2 E5 F5 A5:2 | G5:2 D5 B4 D5:2 G5:2 | E5 A5 C6:2 B5 A5 E5:2 | G5:3 E5 B4:4",
        flute = ".:8 | .:8 | .:8 | .:4 E5:2 G5 B5",
        lyre = "1:2 5:2 8:2 5:2",
        strings = "1+10:8",
      },
    },
    {
      name = "return",
      chords = "F | G | C | Dm",
      parts = {
        flute = "C6:3 B5 A5:2 F5:2 | B5:3 A5 G5:2 D5:2 | E5:2 G5:2 F5 E5 C5:2 | D5:6 .:2",
        lyre = "1+8 5 8 10 12 10 8 5 | 1+8 5 8 10 12 10 8 5 | 1+8 5 8 10 12 10 8 5 | 1 5 8 10 12:2 5:2",
        strings = "1+5+10:8",
        drum = "x...o... | x...o..o | x...o.oo | x.......",
      },
    },
  },
}
