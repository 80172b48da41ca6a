-- Plays a recording again, and checks its hashes. docs/storage.md describes the records.
local C = require("native")
local Reader = require("history.reader")
local folder = require("files.folder")
local part = require("world.part")
local tables = require("util.tables")

---@param kind string
---@return fun(value: any): boolean
local function is(kind)
  return function(value) return type(value) == kind end
end

---@param fields table<string, fun(value: any): boolean>
---@return fun(value: any): boolean
local function has(fields)
  return function(value)
    for name, is_right in pairs(fields) do
      if type(value) ~= "table" or not is_right(value[name]) then return false end
    end
    return true
  end
end

local function optional(is_right)
  return function(value) return value == nil or is_right(value) end
end

local function is_count(value)
  return type(value) == "number" and value >= 0 and value <= 2 ^ 53 and value % 1 == 0
end

---@param sources table<string, string>
---@param changed table<string, string|false>
---@return table<string, string>
local function after_edit(sources, changed)
  sources = tables.assign({}, sources)
  for path, source in pairs(changed) do
    sources[path] = source or nil
  end
  return sources
end

---@param record table
---@param sources table<string, string> as they were before it
---@return Files
local function files_of(record, sources)
  local files = folder.with_sources(folder.empty(), after_edit(sources, record.sources))
  tables.assign(files.assets, tables.copy(record.assets))
  -- The simulation needs only the names of assets. A sheet is read at load, so it has to be there.
  for name, path in pairs(files.assets.sheet) do
    if not folder.read_file(path) then files.assets.sheet[name] = nil end
  end
  return files
end

---@param content string
---@return any[]
local function decode(content)
  local reader, records = Reader.new(content), {}
  while not reader:is_done() do
    records[#records + 1] = reader:document() or false
  end
  return records
end

---@param session Session
return part(function(session)
  local console = require("history.console")(session)
  local digest = require("history.digest")(session)
  local run = require("history.run")(session)
  local snapshot = require("history.snapshot")(session)
  local store = require("history.store")(session)

  ---@class Playback
  ---@field start { build: string, simulation: integer?, game: string, name: string, seed: integer, args: string[], state: string? }
  ---@field first_sources table<string, string> the scripts that it began with
  ---@field last_sources table<string, string> and those that it ended with
  ---@field ticks integer how many it has played
  ---@field checked integer how many hashes have matched
  ---@field is_foreign boolean whether another version of the simulation recorded it
  ---@field problem string? why it stopped early
  ---@field difference string? where a foreign one first differed
  ---@field draw function? draws a frame, where drawing failed in the recording
  ---@field navigate (fun(frame: InputFrame): Input)? for format 1, which holds no choices from menus
  ---@field private records any[]
  ---@field private position integer
  ---@field private stored table<string, string>
  ---@field private follows_reloads boolean
  ---@field private input any
  ---@field private names string
  ---@field private last_match integer
  local Playback = {}
  Playback.__index = Playback

  local is_text = is("string")

  ---@param is_item fun(value: any): boolean
  ---@return fun(value: any): boolean
  local function by_name(is_item)
    return function(map)
      for name, item in pairs(type(map) == "table" and map or { false }) do
        if not is_text(name) or not is_item(item) then return false end
      end
      return true
    end
  end

  local function is_words(list)
    for _, word in pairs(tables.is_list(list) and list or { false }) do
      if not is_text(word) then return false end
    end
    return true
  end

  local is_contents = by_name(function(value) return value == false or is_text(value) end)
  local is_detail = has({ names = optional(is_text), fields = is_text, entities = is_text })
  local is_start = has({
    build = is_text,
    simulation = optional(is_count),
    game = is_text,
    name = is_text,
    seed = is_count,
    args = is_words,
    state = optional(is_text),
  })

  --- Each kind of record, by the field that marks it.
  local SHAPES = {
    input = has({ input = is("table") }),
    hash = has({ hash = is_text, detail = optional(is_detail) }),
    sources = has({ sources = is_contents, assets = by_name(by_name(is_text)) }),
    snapshot = has({ snapshot = is("table"), ticks = is_count, stored = is_contents }),
    console = has({ console = is_text, it = optional(is_count) }),
    key = has({ key = is_text, content = is_text }),
    news = has({ news = has({ arrived = is_contents, failed = by_name(is_text) }) }),
    closed = has({ closed = is("boolean") }),
    drawn = has({ drawn = is("boolean") }),
  }

  ---@param record any
  ---@return boolean
  local function is_record(record)
    local kinds = 0
    for mark, is_shaped in pairs(type(record) == "table" and SHAPES or {}) do
      if record[mark] ~= nil then kinds = kinds + (is_shaped(record) and 1 or 2) end
    end
    return record == true or kinds == 1
  end

  ---@param content string what is inside a replay's container
  ---@return Playback? playback nil if it is damaged
  function Playback.read(content)
    local succeeded, records = pcall(decode, content)
    if not (succeeded and is_start(records[1]) and SHAPES.sources(records[2])) then return nil end
    local first, stored = after_edit({}, records[2].sources), {}
    local sources = first
    for position = 3, #records do
      local record = records[position]
      if not is_record(record) then return nil end
      if record ~= true and record.key then stored[record.key] = record.content end
      if record ~= true and record.sources then sources = after_edit(sources, record.sources) end
    end
    return setmetatable({
      start = records[1],
      is_foreign = records[1].simulation ~= C.SIMULATION_VERSION,
      records = records,
      first_sources = first,
      last_sources = sources,
      stored = stored,
    }, Playback)
  end

  --- Begins storage's turn for the record at `position`. Its news comes after it, among what it read.
  ---@private
  ---@param position integer
  function Playback:repeat_turn(position)
    local record
    repeat
      position = position + 1
      record = self.records[position]
    until type(record) ~= "table" or not record.key
    store.repeat_turn(type(record) == "table" and record.news or nil)
  end

  --- Starts the game, with storage in memory.
  ---@param files Files? scripts to play throughout, in place of the recorded ones
  ---@return string[]? problems that kept it from starting
  function Playback:begin(files)
    local start = self.start
    self.position, self.ticks, self.checked, self.last_match, self.problem = 3, 0, 0, 0, nil
    self.follows_reloads, self.input, self.names, self.difference = not files, nil, "", nil
    return (
      run.start({
        name = start.name,
        files = files or files_of(self.records[2], {}),
        args = start.args,
        seed = start.seed,
        state = start.state,
        stored = self.stored,
        on_loaded = function() self:repeat_turn(2) end,
      })
    )
  end

  ---@private
  ---@param record table
  function Playback:verify(record)
    if self.difference then return end
    local detail, tick = record.detail, run.ticks - 1
    self.names = detail and detail.names or self.names
    if record.hash == digest.hash() then
      self.checked, self.last_match = self.checked + 1, run.ticks
      return
    end
    self.problem = tick > self.last_match
        and ("it first differs between ticks %d and %d"):format(self.last_match, tick)
      or ("it first differs at tick %d"):format(math.max(tick, 0))
    if detail then
      local recorded = { names = self.names, fields = detail.fields, entities = detail.entities }
      self.problem = self.problem .. ": " .. digest.difference(recorded)
    end
    if self.is_foreign then
      self.difference, self.problem = self.problem, nil
    end
  end

  ---@private
  ---@param record table any but a tick
  function Playback:apply(record)
    if record.hash then
      self:verify(record)
    elseif record.sources and self.follows_reloads then
      if not run.reload(files_of(record, session.defs.files.sources)) then
        self.problem = ("the reload at tick %d is refused"):format(run.ticks)
      end
    elseif record.snapshot then
      run.follow_seed(record.snapshot)
      if not snapshot.restore_stored(record.snapshot) then
        self.problem = ("the jump in time at tick %d is damaged"):format(run.ticks)
      end
      run.catch_up(session.defs)
      run.ticks, self.last_match = record.ticks, record.ticks
      store.known = tables.assign(tables.assign({}, self.stored), record.stored)
    elseif record.console then
      console.evaluate(record.console, record.it)
    elseif record.closed then
      run.close()
    elseif record.drawn and self.draw then
      self.draw()
    end
  end

  --- Plays one tick, and what follows it before the next.
  ---@return boolean has_more
  function Playback:advance()
    local has_ticked = false
    while self.records[self.position] and not self.problem do
      local record = self.records[self.position]
      local is_tick = record == true or record.input
      if is_tick and has_ticked then return true end
      if is_tick or record.sources or record.console or record.closed then
        self:repeat_turn(self.position)
      end
      if is_tick then
        has_ticked, self.ticks = true, self.ticks + 1
        if record ~= true then self.input = record.input end
        run.tick(self.start.simulation and self.input or self.navigate(self.input or {}))
      else
        self:apply(record)
      end
      store.end_turn()
      self.position = self.position + 1
    end
    return false
  end

  function Playback:finish()
    repeat
    until not self:advance()
  end

  return Playback
end)
