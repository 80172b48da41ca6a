-- A handle is how a script holds an entity. There is one for each entity, so it works as a key.
local C = require("native")
local check = require("util.check")
local ffi = require("ffi")
local maps = require("defs.maps")
local part = require("world.part")
local tables = require("util.tables")
local text = require("util.text")

local bxor, istype = bit.bxor, ffi.istype

---@param session Session
return part(function(session)
  local bits = require("world.bits")(session)

  local handles = {}

  local W = session.world
  local entities = W.entities

  ---@type table<string, fun(self: Entity): any>
  handles.getters = {}
  ---@type table<string, fun(self: Entity, value: any)>
  handles.setters = {}
  ---@type table<string, function>
  handles.methods = {}
  --- By slot. It has no handle until a script first needs the entity, nor once that is swept.
  ---@type table<integer, Entity|false>
  handles.cache = {}

  local getters, setters, methods, cache =
    handles.getters, handles.setters, handles.methods, handles.cache

  --- Only a wall's life depends on tiles, so a loop that sets tiles may ask after any other freely.
  ---@param self Entity
  local function catch_up_if_wall(self)
    local profile = session.profiles[W.profile[self._slot]]
    if profile and profile.kind.name == maps.WALL.name then session:catch_up() end
  end

  ---@param self Entity
  ---@return boolean
  local function is_present(self)
    -- `==` would convert both of these unsigned numbers to doubles first.
    return bxor(entities.generation[self._slot], self._generation) == 0
  end

  ---@param self Entity
  ---@param key any
  function handles.refuse_key(self, key)
    local profile = is_present(self) and session.profiles[W.profile[self._slot]]
    if not profile then return handles.refuse_gone() end
    local known = tables.assign(tables.assign({}, methods), getters)
    for name in pairs(handles.only_vars) do
      known[name] = nil
    end
    local hint = text.suggestion(key, tables.assign(known, profile.values.vars))
    check.fail(
      "%s has no field %s%s",
      tostring(self),
      text.describe(key),
      hint ~= "" and hint or "; declare it in vars"
    )
  end

  ---@param self Entity
  ---@param key any
  function handles.refuse_write(self, key)
    if getters[key] or methods[key] then check.fail("%s cannot be set", text.describe(key)) end
    handles.refuse_key(self, key)
  end

  --- The names that are vars of some kind, and not built in.
  ---@type table<string, boolean>
  handles.only_vars = {}

  function handles.refuse_gone()
    check.fail("this entity is gone: it died in an earlier tick, so check `alive` first")
  end

  ---@type any
  local Handle = ffi.metatype("struct { const int32_t _slot; const uint32_t _generation; }", {
    __index = function(self, key)
      local getter = getters[key]
      -- Not tail calls: one trace may hold only a few of those.
      if getter then return (getter(self)) end
      return methods[key] or handles.refuse_key(self, key)
    end,
    __newindex = function(self, key, value)
      local setter = setters[key]
      if setter then return (setter(self, value)) end
      handles.refuse_write(self, key)
    end,
    __tostring = function(self)
      local profile = is_present(self) and session.profiles[W.profile[self._slot]]
      return (profile and profile.kind.name or "gone") .. "#" .. self._slot
    end,
  })

  handles.TYPE = tonumber(Handle)

  ---@param slot integer in use
  ---@return Entity
  function handles.get(slot)
    local handle = cache[slot]
    if not handle then
      handle = Handle(slot, entities.generation[slot])
      cache[slot] = handle
    end
    return handle --[[@as Entity]]
  end

  ---@param slot integer or NO_SLOT
  ---@return Entity?
  function handles.optional(slot)
    if slot >= 0 then return (handles.get(slot)) end
  end

  --- A handle to an entity that may be long gone.
  ---@param slot integer
  ---@param generation integer
  ---@return Entity
  function handles.of(slot, generation)
    return entities.generation[slot] == generation and handles.get(slot) or Handle(slot, generation)
  end

  handles.is_alive = bits.is_alive

  ---@param self Entity
  ---@return boolean
  function handles.is_living(self)
    if session.deferred then catch_up_if_wall(self) end
    return C.world_living_slot(W, self._slot, self._generation) >= 0
  end

  ---@param id any an EntityId
  ---@return Entity? entity nil unless it is alive
  function handles.living(id)
    return (handles.optional(C.world_living_slot(W, id.slot, id.generation)))
  end

  ---@param value any
  ---@return boolean
  local function is_handle(value) return type(value) == "cdata" and istype(Handle, value) end
  handles.is = is_handle

  --- For getters and setters, whose `self` is certain to be a handle.
  ---@param self Entity
  ---@return integer slot
  local function own_slot(self)
    if not is_present(self) then handles.refuse_gone() end
    return self._slot
  end
  handles.own_slot = own_slot

  ---@param value any
  ---@param what string?
  ---@return integer slot
  local function slot_of(value, what)
    if not is_handle(value) then
      check.refuse(value, what or "self (call methods with a colon)", "an entity")
    end
    if session.deferred then session:catch_up() end
    return (own_slot(value))
  end
  handles.slot = slot_of

  --- The slot of `self`, in a method that changes something.
  ---@param self any
  ---@return integer slot
  function handles.writable(self)
    if session.frozen then session:check_thawed() end
    return (slot_of(self))
  end

  ---@param value any
  ---@param what string
  ---@return integer slot NO_SLOT for nil
  function handles.optional_slot(value, what)
    return type(value) == "nil" and -1 or slot_of(value, what)
  end

  --- Drops the handles that name what is no longer in their slots.
  function handles.revalidate()
    for slot = 0, math.max(#cache, entities.extent) do
      local handle = cache[slot]
      cache[slot] = handle and is_present(handle) and handle or false
    end
  end

  return handles
end)
