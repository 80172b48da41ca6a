-- Strings to and from the C functions that work on bytes.
local C = require("native")
local ffi = require("ffi")

local bytes = {}

local pointer, size = ffi.new("char *[1]"), ffi.new("size_t[1]")

---@param memory any from C, which this frees
---@return string?
local function take(memory)
  if memory == nil then return nil end
  local content = ffi.string(memory, size[0])
  C.memory_free(memory)
  return content
end

---@param message any a C string or NULL
---@return string?
function bytes.text(message) return message ~= nil and ffi.string(message) or nil end

---@param reader any C.files_read or C.disk_read
---@param path string
---@return string? content
---@return string? problem
function bytes.read(reader, path)
  local problem = bytes.text(reader(path, pointer, size))
  if problem then return nil, problem end
  return take(pointer[0])
end

--- It makes no string of the file. One that cannot be read gives 0.
---@param path string
---@return any hash a uint64_t
function bytes.hash_file(path)
  if C.disk_read(path, pointer, size) ~= nil then return 0 end
  local hash = C.hash_bytes(pointer[0], size[0], 0)
  C.memory_free(pointer[0])
  return hash
end

---@param path string
---@param content string
---@param is_executable boolean?
---@return string? problem
function bytes.write(path, content, is_executable)
  return bytes.text(C.disk_write(path, content, #content, is_executable == true))
end

---@param list any from C.disk_list or C.files_list, which this frees
---@return string[] names sorted
function bytes.names(list)
  local names = {}
  while list[#names] ~= nil do
    names[#names + 1] = ffi.string(list[#names])
  end
  C.disk_free_list(list)
  table.sort(names)
  return names
end

---@param content string
---@return string
function bytes.compress(content)
  return assert(take(C.compress_bytes(content, #content, size)), "out of memory")
end

---@param packed string
---@param limit integer
---@return string? content nil if it is damaged or over the limit
function bytes.decompress(packed, limit)
  return take(C.decompress_bytes(packed, #packed, limit, size))
end

return bytes
