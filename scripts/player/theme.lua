-- The colours and sounds of the widgets.
local part = require("world.part")

return part(function()
  return {
    text = 0xf4efe6,
    muted = 0xaaa3bd,
    accent = 0xf5c451,
    panel = 0x181425,
    control = 0x2a2440,
    focus = 0x463a6b,
    border = 0x554a78,
    shade = 0x08060f,
    move_sound = nil, ---@type string?
    select_sound = nil, ---@type string?
  }
end)
