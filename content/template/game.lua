-- Every .lua and .json file in this folder is loaded. Save one while you play, and the game follows.
game {
  title = "Template",
  -- Saves are kept under this name, so leave it as it is when the title changes.
  id = "template",
  start = "menu",
  player = "hero",
  background = 0x2b4636,
  vars = { score = 0 },
  bot = require("bot"),
}

faction "heroes" { foes = { "monsters" } }
faction "monsters" { foes = { "heroes" } }
