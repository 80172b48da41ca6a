local harness = require("tests.e2e.harness")
local pictures = require("tests.e2e.pictures")

local GAME = pictures.GAME
  .. [[
entity "box" { solid = true, width = 8, height = 8, color = 0x0000ff }
state "s" {
  simulates = true,
  enter = function() map.load("a") camera.move_to(64, 32) end,
}]]
local TILESET = [[<tileset firstgid="1" tilewidth="16" tileheight="16">
<image source="../sprites/tiles.png" trans="ff00ff"/>%s</tileset>]]
local X, Y, DIAGONAL = 2 ^ 31, 2 ^ 30, 2 ^ 29

local function layer(gids, attributes, inside)
  return ('<layer width="%d" height="1" %s>%s<data encoding="csv">%s</data></layer>'):format(
    #gids,
    attributes or "",
    inside or "",
    table.concat(gids, ",")
  )
end

local function game_with(body, tiles)
  local root = '<map orientation="orthogonal" width="8" height="1" tilewidth="16" tileheight="16">'
  return harness.folder({
    ["game.lua"] = GAME,
    ["sprites/tiles.png"] = pictures.png("rgyy/bwym", 8),
    ["maps/tall.png"] = pictures.png("r/g/b", 8),
    ["maps/spaced.png"] = pictures.png("wwwww/wrwgw/wwwww/wbwyw", 8),
    ["maps/a.tmx"] = root .. TILESET:format(tiles or "") .. body .. "</map>",
  })
end

harness.test("tiles are drawn in all eight flips", function()
  local gids = { 1, 1 + X, 1 + Y, 1 + X + Y }
  for position = 1, 4 do
    gids[position + 4] = gids[position] + DIAGONAL
  end
  pictures.expect(game_with(layer(gids)), "rggrbwwbrbbrgwwg/bwwbrggrgwwgrbbr")
end)

harness.test(
  "layers stack, move with their groups, hide, and clear the transparent colour",
  function()
    local moved = '<group offsetx="16">' .. layer({ 1 }, 'offsety="8"') .. "</group>"
    local hidden = '<group visible="0">' .. layer({ 1, 1, 1 }) .. "</group>"
    pictures.expect(game_with(layer({ 1 }) .. layer({ 2 }) .. moved .. hidden), "yy/ywrg/..bw")
  end
)

harness.test("tiles that were set, described or stamped are drawn", function()
  local game =
    game_with(layer({ 2 }) .. '<objectgroup><object gid="1" x="16" y="16"/></objectgroup>')
  harness.write(game .. "/sprites/one.png", pictures.png("rg/bw", 4))
  local build = [[map.create { columns = 8, rows = 4, tilesets = "a" }
    map.set_tile(0, 0, { id = 0, flip_x = true })
    map.set_tile(1, 0, { color = 0xffff00 })
    map.set_tile(2, 0, { sprite = "one", flip_y = true })
    map.set_tile(3, 0, { sprite = "one", flip_diagonal = true })
    map.set_tile(4, 0, { sprite = "one", flip_diagonal = true, flip_x = true })
    map.stamp("a", 0, 1)]]
  harness.edit(game .. "/game.lua", 'map.load("a")', build)
  pictures.expect(game, "gryybwrbbr/wbyyrggwwg/yyrg/y.bw")
end)

harness.test("a layer marked above covers the entities", function()
  local boxes = '<object class="box" x="4" y="4"/><object class="box" x="20" y="4"/>'
  local above = '<properties><property name="above" type="bool" value="true"/></properties>'
  local body = layer({ 1 })
    .. layer({ 0, 1 }, "", above)
    .. "<objectgroup>"
    .. boxes
    .. "</objectgroup>"
  pictures.expect(game_with(body), "bgrg/bwbw")
end)

harness.test(
  "margins, spacing, collections, tile objects and image layers",
  function()
    pictures.expect(
      game_with(
        [[<tileset firstgid="10" tilewidth="8" tileheight="8" margin="8" spacing="8">
      <image source="spaced.png"/></tileset>
      <tileset firstgid="20" tilewidth="8" tileheight="24">
      <tile id="3"><image source="tall.png" width="8" height="24"/></tile></tileset>
      <objectgroup><object gid="23" x="48" y="24" width="16" height="24"/>
      <object gid="23" x="64" y="0" width="8" height="24" rotation="90"/></objectgroup>
      <imagelayer offsetx="96" repeaty="1"><image source="tall.png"/></imagelayer>]]
          .. layer({ 11, 12, 23 }, 'offsety="8"')
      ),
      "....r.rrbgr.r/....g.gg....g/g.b.b.bb....b/............r/............g/............b/............r/............g"
    )
  end
)

harness.test("an animated tile shows its frame", function()
  local frames = '<frame tileid="0" duration="0"/><frame tileid="1" duration="100"/>'
  pictures.expect(
    game_with(layer({ 1 }), '<tile id="0"><animation>' .. frames .. "</animation></tile>"),
    "yy/y"
  )
end)

harness.test(
  "a tile's offset turns with its object, and a tile can keep its aspect",
  function()
    pictures.expect(
      game_with(
        [[<tileset firstgid="10" tilewidth="8" tileheight="24" fillmode="preserve-aspect-fit">
      <tileoffset x="8" y="0"/><image source="tall.png"/></tileset>
      <objectgroup><object gid="10" x="0" y="0" rotation="90"/>
      <object gid="10" x="32" y="24" width="40" height="24"/></objectgroup>]]
      ),
      ".......r/bgr....g/.......b"
    )
  end
)

harness.test("an object's opacity multiplies its layer's", function()
  local function shot(of_layer, of_object)
    local body = '<objectgroup opacity="%s"><object gid="1" y="16" opacity="%s"/></objectgroup>'
    return pictures.screenshot(game_with(body:format(of_layer, of_object)))
  end
  assert(shot(0.5, 0.5) == shot(0.25, 1) and shot(0.5, 0.5) ~= shot(0.5, 1))
end)

local STALE = [[<tileset firstgid="10" tilewidth="8" tileheight="8" tilecount="%d" columns="1">
  <image source="tall.png" width="8" height="8"/></tileset>]]

harness.test("a tileset is cut from its image as that is now, larger or smaller", function()
  pictures.expect(game_with(STALE:format(1) .. layer({ 12, 11 })), "./b.g")
  local shrunk = game_with(STALE:format(3) .. layer({ 10, 11, 12 }))
  harness.write(shrunk .. "/maps/tall.png", pictures.png("yy/yy/ww", 4))
  pictures.expect(shrunk, "./y")
  local beyond = harness.run({ "check", game_with(STALE:format(1) .. layer({ 13 })) })
  harness.contains(beyond.errors, "it uses tile number 13, which is in none of the tilesets")
end)

harness.test(
  "a grown image in a collection moves its walls, even in a replay without it",
  function()
    local game = game_with(
      [[<tileset firstgid="10" tilewidth="8" tileheight="8"><tile id="0">
    <image source="tall.png" width="8" height="8"/>
    <objectgroup><object width="8" height="8"/></objectgroup></tile></tileset>]]
        .. layer({ 10 }, 'offsety="8"')
    )
    pictures.expect(game, "r/g/b")
    harness.edit(game .. "/game.lua", "camera.", 'print("wall", world:first("(wall)").y) camera.')
    local replay = harness.path(".replay")
    harness.contains(
      harness.run({ "run", game, "--ticks", 2, "--record", replay }).output,
      "wall\t4\n"
    )
    harness.shell({ "rm", "-r", game })
    local replayed = harness.run({ "replay", replay })
    harness.equal(replayed.status, 0, replayed.errors)
    harness.contains(replayed.output, "wall\t4\n")
  end
)

harness.test("a .json tileset beside its image in sprites/ is not taken for a sheet", function()
  local game = game_with('<tileset firstgid="10" source="../sprites/tiles.json"/>' .. layer({ 11 }))
  local tileset = '{ "type": "tileset", "image": "tiles.png", "tilewidth": 8, "tileheight": 8 }'
  harness.write(game .. "/sprites/tiles.json", tileset)
  pictures.expect(game, "./g")
end)

harness.test("saving a map during play changes the world, and the replay verifies", function()
  local game, replay = game_with(layer({ 1 })), harness.path(".replay")
  harness.write(
    game .. "/watch.lua",
    'entity "bell" { on_spawn = function(self) print("bell", self.x) end }'
  )
  harness.edit(game .. "/game.lua", 'map.load("a")', 'map.load("a") print("started")')
  local process = harness.start({ "play", game, "--ticks", 100000, "--record", replay })
  process:wait_for("started")
  harness.edit(
    game .. "/maps/a.tmx",
    "</map>",
    '<objectgroup><object class="bell" x="7"/></objectgroup></map>'
  )
  harness.equal(process:wait_for("bell"), "\t7")
  harness.equal(process:stop().status, 0)
  local verified = harness.run({ "replay", replay })
  harness.equal(verified.status, 0, verified.errors)
end)

harness.finish()
