---@meta
---@type any
world = nil
---@type any
states = nil
---@type any
storage = nil
---@type any
inherit = nil
---@type any
input = nil
---@type any
screen = nil
---@type any
camera = nil
---@type any
draw = nil
---@type any
effects = nil
---@type any
sound = nil
---@type any
music = nil
---@type any
ui = nil
---@type any
args = nil
---@type any
test = nil
---@type any
game = nil
---@type any
phase = nil
---@type any
wait = nil
---@type any
wait_until = nil
---@type any
loop = nil
---@type any
times = nil
---@type any
choose = nil
---@type any
when = nil
---@type any
together = nil
---@type any
go_to = nil
---@type any
fire = nil
---@type any
spawn = nil
---@type any
faction = nil
---@type any
tag = nil
---@type any
entity = nil
---@type any
weapon = nil
---@type any
factory = nil
---@type any
state = nil
---@type any
status = nil
---@type any
action = nil
---@type any
sprite = nil
---@type any
particles = nil
