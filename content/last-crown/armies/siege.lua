-- The catapults in the camps find a king who stays in one place.
local run = require("lib.run")
local warnings = require("lib.warnings")

---@param self Entity
local function take_aim(self)
  local king = run.king()
  if not king then return end
  if self:distance_to(king) < 30 then
    warnings.blast(self, king.x, king.y, { radius = 40, force = 25, lifetime = 1.5 })
  end
  self.x, self.y = king.x, king.y
end

entity "siege" { faction = "wild", intangible = true, behaviour = { loop { take_aim, wait(5) } } }
