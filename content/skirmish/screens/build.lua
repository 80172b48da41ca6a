local turns = require("rules.turns")

local function card(works, product)
  local can_build = turns.can_build(works, product)
  return {
    icon = product.kind:lower() .. "_" .. works.faction,
    title = product.kind,
    text = product.pitch,
    footnote = product.price .. " gold",
    color = can_build and 0xf5c451 or 0x6b7590,
  }
end

state "build" {
  overlay = true,
  update = function(self)
    if input.pressed("back") or input.pressed("cancel") or not self.works.alive then
      states.pop()
    end
  end,
  ui = function(self)
    local works, cards = self.works, {}
    if not works.alive then return end
    for position, product in ipairs(works.produces) do
      cards[position] = card(works, product)
    end
    ui.dim()
    ui.panel(function()
      ui.title("Build a unit", { size = 36 })
      local funds = ("You have %d gold."):format(world.vars.gold.blue)
      ui.label(turns.gate(works) and funds or "There is no free cell beside the factory.")
      local product = works.produces[ui.cards(cards, { width = 220, height = 280 })]
      local is_bought = product and turns.can_build(works, product)
      if is_bought then turns.build(works, product) end
      if ui.button("Back") or is_bought then states.pop() end
    end)
  end,
}
