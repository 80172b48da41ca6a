-- The one palette. Grids and painters name a colour by its one-character key.
-- Each row is a ramp from dark to light.
local ramps = {
  ink = "k 181222  K 2e2740",
  steel = "1 414863  2 6d7a99  3 a6b4ca  4 dde6f0  w fffcf2",
  skin = "S c9805a  s f7c496",
  gold = "G c27a1c  g f9bf32  y ffee88",
  bronze = "B 7c4a2a  b bd7f3a  z e8b565",
  wood = "M 402a28  N 68432f  n 9a693e  m c89c62",
  red = "R 8e1c33  r de3136  e ff7a5e",
  teal = "T 126a7a  t 1fb5ad  c 7df2d8",
  purple = "P 50278e  p 8a44d8  v c590fa",
  marble = "J 5c5558  j 8d8479  L c1b49a  l ece2c8",
  magenta = "X 961876  x f53cb4  i ffb4ea",
  fire = "O e2501a  o ff9a2a",
  leaf = "d 22402f  F 39703f  f 66ab4a  a b8e870",
  blue = "Q 2a52a8  q 4a96ee  u a5e0ff",
  turf = "5 34492f  6 3a5034  7 40573a  8 4b6340  9 5d7549",
  soil = "( 4a4833  ) 554d38  [ 5f553e  ] 6d6248",
  flagstone = "{ 4a5047  } 575b51  < 616459  > 6e7063",
  olive = "! 2f4c3e  @ 4c6f50  $ 73935f  % a3b97f",
}

---@type table<string, integer> Key to 0xAARRGGBB, with 0 for transparent.
local palette = { ["."] = 0 }
for _, ramp in pairs(ramps) do
  for key, hex in ramp:gmatch("(%S) (%x%x%x%x%x%x)") do
    assert(not palette[key], "duplicate palette key " .. key)
    palette[key] = 0xff000000 + tonumber(hex, 16)
  end
end
return palette
