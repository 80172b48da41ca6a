local TILE = 32

state "menu" {
  ui = function()
    ui.title("Hold off the slimes")
    ui.label("Move with WASD, the arrows or a stick. Your wand aims itself.")
    ui.space(16)
    if ui.button("Play") then states.push("battle") end
    if ui.button("Quit") then states.quit() end
  end,
}

state "battle" {
  simulates = true,
  enter = function()
    camera.set_zoom(3)
    world:spawn("hero", 0, 0)
    world:spawn("waves")
  end,
  update = function()
    local hero = world:first("hero")
    if not hero then return states.push("game_over") end
    camera.move_to(hero.x, hero.y)
    if input.pressed("pause") then states.push("pause") end
  end,
  draw_ground = function()
    local left, top, right, bottom = camera.bounds()
    for row = math.floor(top / TILE), bottom / TILE do
      for column = math.floor(left / TILE), right / TILE do
        if (row + column) % 2 == 0 then
          draw.rectangle(column * TILE, row * TILE, TILE, TILE, 0x304d3b)
        end
      end
    end
  end,
  ui = function()
    local hero = world:first("hero")
    ui.at("top_left", 16, 16)
    ui.bar(hero and hero.health / hero.max_health or 0, { color = 0xe5566a })
    ui.label("Score " .. world.vars.score, { size = 24 })
  end,
}

state "pause" {
  overlay = true,
  update = function()
    if input.pressed("pause") then states.pop() end
  end,
  ui = function()
    ui.dim()
    ui.title("Paused")
    if ui.button("Resume") then states.pop() end
    if ui.button("Main menu") then states.reset() end
  end,
}

state "game_over" {
  overlay = true,
  vars = { best = 0 },
  enter = function(self)
    self.best = math.max(storage.get("best", 0), world.vars.score)
    storage.set("best", self.best)
  end,
  ui = function(self)
    ui.dim()
    ui.title("Game over")
    ui.label(("Score %d, best %d"):format(world.vars.score, self.best))
    if ui.button("Play again") then states.reset("battle") end
    if ui.button("Main menu") then states.reset() end
  end,
}
