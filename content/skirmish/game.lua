game {
  title = "Skirmish",
  start = "title",
  background = 0x12161f,
  capacity = 1024,
  bot = require("bot"),
  vars = {
    day = 0,
    side = "red",
    gold = { blue = 5, red = 0 },
    losses = { blue = 0, red = 0 },
    whim = 1,
    turn_began = 0,
    cursor = 0,
    selected = false,
    order = false,
  },
}

ui.theme({
  panel = 0x1b2230,
  control = 0x283246,
  focus = 0x35507e,
  border = 0x46557a,
  muted = 0x9fabc4,
  move_sound = "move",
  select_sound = "select",
})
