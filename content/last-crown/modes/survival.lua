local colors = require("lib.colors")
local run = require("lib.run")
local waves = require("modes.waves")

factory "survival" {
  behaviour = {
    function()
      waves.send("warband", "trojan", 6, true)
      waves.send("maniple", "roman", 6, false)
      run.announce("Two armies. One crown. Let them fight.", colors.gold, "horn_trojan")
    end,
    together {
      waves.reinforce(
        function(minutes) return math.min(8 + 30 * minutes + 9.5 * minutes * minutes, 1700) end
      ),
      waves.repeated("roman_auxiliaries", "roman", { start = 35, every = 9, growth = 2 }),
      waves.repeated("trojan_auxiliaries", "trojan", { start = 50, every = 9, growth = 2 }),
      waves.repeated("wilds", "trojan", { start = 25, every = 22, growth = 0.6 }),
      waves.repeated("roman_champions", "roman", { start = 100, every = 24, growth = 0.25 }),
      waves.repeated("trojan_champions", "trojan", { start = 130, every = 24, growth = 0.25 }),
      { wait(30), spawn "siege" },
      { wait(50), loop { waves.near_king("pilgrimage", 0), wait(115) } },
      { wait(290), loop { waves.near_king("portents", 200), wait(70) } },
      { wait(210), waves.boss("horse") },
      { wait(440), waves.boss("warden") },
      { wait(660), waves.boss("pillars"), waves.win },
    },
  },
}
