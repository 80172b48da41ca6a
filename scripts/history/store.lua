-- A game's stored values, as its scripts see them.
--
-- A turn is one thing that a replay records: the start, a tick, a reload or a console line. From
-- its first use of storage to its end, other copies of the game are kept out. What they stored
-- before it, and which of its writes failed, are the turn's news. Running it again with the same
-- news gives the same result with no disk.
local C = require("native")
local Reader = require("history.reader")
local part = require("world.part")
local tables = require("util.tables")

---@class News
---@field arrived table<string, string|false> what other copies stored, by key
---@field failed table<string, string> why a write failed, by its key and its number in the turn

local SECONDS_BETWEEN_LOOKS = 0.25

---@param session Session
return part(function(session)
  local store = {}

  --- The key of the suspended game.
  store.RUN = "@run"
  store.NEWER = "another copy of the game has stored a newer one"

  --- Encoded values by key; false for a key known to have none. Replaced, never changed, so that
  --- rewinding can keep an old one.
  ---@type table<string, string|false>
  store.known = {}
  --- Why every write fails, if it does.
  ---@type string?
  store.refusal = nil
  --- Told what each key held when it was first read from the disk.
  ---@type fun(key: string, content: string)?
  store.on_read = nil

  ---@type SaveFolder?
  local folder = nil
  --- What each file first held. After a rewind, the disk may hold what was stored later.
  ---@type table<string, string|false>
  local found = {}
  --- What other copies stored, until this one writes over it, and which of that no script has read.
  ---@type table<string, string|false>, table<string, boolean>
  local theirs, unread = {}, {}
  local is_in_turn, next_look = false, 0
  ---@type News?, News?
  local news, expected = nil, nil
  --- For each key that this turn has used, how often it has written it.
  ---@type table<string, integer>?
  local writes = nil

  ---@param on_disk SaveFolder? with none, values are kept in memory only
  ---@param known table<string, string|false>?
  function store.open(on_disk, known)
    store.end_turn()
    folder, store.known, store.refusal, found, theirs, unread =
      on_disk, known or {}, nil, {}, {}, {}
  end

  --- Where a key is kept, for a message.
  ---@param key string
  ---@return string
  function store.place_of(key) return folder and folder:file_of(key) or "the stored " .. key end

  ---@param changed table<string, string|false>
  local function remember(changed)
    store.known = tables.assign(tables.assign({}, store.known), changed)
  end

  ---@return News
  local function this_turns_news()
    news = news or { arrived = {}, failed = {} }
    return news
  end

  --- Takes in what another copy has stored. A rewind may have taken it back since it first came.
  ---@param key string one that has been read
  local function receive(key)
    ---@cast folder -nil
    if folder:has_changed(key) then
      theirs[key], unread[key] = folder:read(key), true
    end
    if theirs[key] == nil or theirs[key] == store.known[key] then return end
    this_turns_news().arrived[key] = theirs[key]
    remember({ [key] = theirs[key] })
  end

  function store.begin_turn()
    is_in_turn, news, writes = true, nil, nil
  end

  --- Takes in what other copies have stored, now and then, for scripts that only draw it.
  function store.look_round()
    local now = folder and C.clock_seconds() or 0
    if not folder or now < next_look then return end
    next_look = now + SECONDS_BETWEEN_LOOKS
    for key in pairs(folder:has_been_used() and found or {}) do
      receive(key)
    end
  end

  --- Begins a turn that is run again.
  ---@param recorded News?
  function store.repeat_turn(recorded)
    expected, writes = recorded, nil
    if recorded then remember(recorded.arrived) end
  end

  ---@return News?
  function store.end_turn()
    if folder and writes then folder:unlock() end
    local made = news
    is_in_turn, news, expected, writes = false, nil, nil, nil
    return made
  end

  ---@param key string
  ---@return string|false
  local function content_of(key)
    if folder and is_in_turn and not (writes and writes[key]) then
      writes = writes or {}
      writes[key] = 0
      folder:lock()
      if found[key] ~= nil then receive(key) end
    end
    if store.known[key] ~= nil then return store.known[key] end
    if found[key] == nil then found[key] = folder and folder:read(key) or false end
    remember({ [key] = found[key] })
    if found[key] and store.on_read then store.on_read(key, found[key]) end
    return found[key]
  end

  ---@param key string
  ---@return string|false encoded
  function store.read(key)
    local content = content_of(key)
    if content == theirs[key] then unread[key] = nil end
    return content
  end

  ---@param key string
  ---@return any
  function store.get(key)
    local succeeded, value = Reader.decode(store.read(key) or "")
    if succeeded then return value end
  end

  --- Forgets a value that cannot be used, and moves its file out of the way.
  ---@param key string
  ---@param problem string
  ---@return string message
  function store.set_aside(key, problem)
    remember({ [key] = false })
    if not folder or session.is_repeating then
      return ("the stored %s cannot be used: %s"):format(key, problem)
    end
    theirs[key] = nil
    return folder:set_aside(key, problem)
  end

  --- What another copy stored, and this one has not read, is never lost.
  ---@param key string
  ---@param content string?
  ---@return string? problem
  local function write(key, content)
    if store.refusal or not folder then return store.refusal end
    local is_newer = unread[key] and theirs[key]
    if is_newer and not content then return store.NEWER end
    local problem = is_newer and folder:back_up(key) or folder:write(key, content)
    if problem then return problem end
    theirs[key], unread[key] = nil, nil
  end

  --- If it fails, the key keeps its value.
  ---@param key string
  ---@param content string? encoded; nil removes the key
  ---@return string? problem
  function store.put(key, content)
    -- Reading first is what keeps a damaged file from being overwritten.
    content_of(key)
    writes = writes or {}
    writes[key] = (writes[key] or 0) + 1
    local label = key .. " " .. writes[key]
    local problem = expected and expected.failed[label]
      or not session.is_repeating and write(key, content)
    if not problem then return remember({ [key] = content or false }) end
    this_turns_news().failed[label] = problem
    return problem
  end

  return store
end)
