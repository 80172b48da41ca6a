-- Sets the JIT up.
local compilation = {}

local WARNING = [[
throng: this system's LuaJIT miscompiles #t, so scripts run slowly with the JIT off; install one from June 2022 or later (on Debian 12, libluajit2-5.1-2)
]]

--- Until May 2022, compiled code kept a table's length across a write through another reference.
--- Fixed builds have the same version and library name, so only trying it can tell.
---@return boolean
local function compiles_lengths_correctly()
  local list, sum, count = {}, 0, 1000
  local alias = list
  for position = 1, count do
    alias[position] = position
    sum = sum + #list
  end
  return sum == count * (count + 1) / 2
end

---@param is_wanted boolean
function compilation.start(is_wanted)
  if is_wanted and compiles_lengths_correctly() then
    -- Each kind has traces of its own, and 200 kinds would overflow the default limits.
    return jit.opt.start(
      "maxtrace=16000",
      "maxmcode=65536",
      "sizemcode=256",
      "maxrecord=16000",
      "maxsnap=2000",
      "maxirconst=2000",
      "maxside=1000"
    )
  end
  if is_wanted then io.stderr:write(WARNING) end
  jit.off()
  jit.flush()
end

return compilation
