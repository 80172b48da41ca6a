-- Weapons that the engine draws over a character and turns about the grip.
local sprites = {}
for name, grid in pairs(require("lib.grids")("held")) do
  sprites[name] = grid:outlined()
end
return sprites
