# Zips what the executable carries: the runtime's Lua, the default font, and the C declarations
# that Lua sees. The preprocessor makes those from the real headers, so the two cannot disagree.
set(bundle_folder ${PROJECT_BINARY_DIR}/bundle)
set(bundle_archive ${PROJECT_BINARY_DIR}/bundle.zip)

# The FFI has the standard types built in, and gets World from script/simulation.h.
set(empty_headers ${PROJECT_BINARY_DIR}/empty-headers)
foreach(header stdbool.h stddef.h stdint.h sim/world.h)
  file(CONFIGURE OUTPUT ${empty_headers}/${header} CONTENT "")
endforeach()

file(GLOB_RECURSE bundle_inputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/*
     ${PROJECT_SOURCE_DIR}/runtime/*.h)
file(GLOB_RECURSE scripts RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/scripts/*.lua)
# `throng reference` reads the comments of these, which bytecode lacks.
set(documented ${scripts})
list(FILTER documented INCLUDE REGEX "^scripts/(api/|dev/tester)")
list(TRANSFORM documented REPLACE "^scripts/" sources/)

# luacheck's parser compiles the functions that wait.
set(parser_files luacheck/lexer.lua luacheck/parser.lua luacheck/utils.lua)
list(TRANSFORM parser_files PREPEND ${THRONG_LUACHECK}/ OUTPUT_VARIABLE parser_sources)
list(TRANSFORM parser_files PREPEND scripts/)

add_executable(bundler ${CMAKE_CURRENT_LIST_DIR}/bundler.c)
target_link_libraries(bundler PRIVATE luajit PkgConfig::libzip)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/version CONTENT ${PROJECT_VERSION})
add_custom_command(
  OUTPUT ${bundle_archive}
  DEPENDS bundler ${bundle_inputs} ${parser_sources} ${PROJECT_BINARY_DIR}/version
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${bundle_folder}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/scripts ${bundle_folder}/scripts
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/scripts ${bundle_folder}/sources
  COMMAND ${CMAKE_COMMAND} -E make_directory ${bundle_folder}/scripts/luacheck
  COMMAND ${CMAKE_COMMAND} -E copy ${parser_sources} ${bundle_folder}/scripts/luacheck
  COMMAND ${CMAKE_COMMAND} -E copy ${THRONG_FONT} ${bundle_folder}/font.ttf
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_BINARY_DIR}/version ${bundle_folder}/version
  COMMAND ${CMAKE_C_COMPILER} -E -P -nostdinc -I${empty_headers} -I${PROJECT_SOURCE_DIR}/runtime
          -x c ${PROJECT_SOURCE_DIR}/runtime/script/api.h -o ${bundle_folder}/api.h
  COMMAND ${CMAKE_COMMAND} -E chdir ${bundle_folder} $<TARGET_FILE:bundler> ${bundle_archive}
          ${scripts} ${parser_files} ${documented} font.ttf version api.h
  COMMENT "Bundling the runtime's scripts"
  VERBATIM)
