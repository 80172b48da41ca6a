pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# Runs a command from the repository's root, away from the user's own saves.
function(add_suite name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set(environment XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}/data UBSAN_OPTIONS=print_stacktrace=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "${environment}"
                       FAIL_REGULAR_EXPRESSION "(^|\n)0 passed, 0 failed")
endfunction()

file(GLOB c_tests CONFIGURE_DEPENDS c/test_*.c)
foreach(source ${c_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE throng_script PkgConfig::cmocka PkgConfig::sdl2)
  add_suite(c/${name} $<TARGET_FILE:${name}>)
  if(name MATCHES "^test_sim|workers")
    set_tests_properties(c/${name} PROPERTIES LABELS threaded)
  endif()
endforeach()

add_lua_host(unit_host unit/host.c)
target_link_libraries(unit_host PRIVATE PkgConfig::physfs)
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.lua)
foreach(file ${unit_tests})
  get_filename_component(name ${file} NAME_WE)
  add_suite(unit/${name} $<TARGET_FILE:unit_host> ${PROJECT_BINARY_DIR}/bundle.zip ${file})
endforeach()

# `throng test` runs a game's tests/ folder, so links make scripting/ that folder of an empty game.
set(scripting_game ${CMAKE_CURRENT_BINARY_DIR}/scripting_game)
file(MAKE_DIRECTORY ${scripting_game})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/scripting ${scripting_game}/tests SYMBOLIC)
foreach(entry game.lua maps)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/fixtures/scripting_game/${entry}
       ${scripting_game}/${entry} SYMBOLIC)
endforeach()
file(GLOB subjects CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/scripting scripting/*)
foreach(subject ${subjects})
  add_suite(scripting/${subject} $<TARGET_FILE:throng> test ${scripting_game} --allow tests
            --filter tests/${subject})
endforeach()

file(GLOB games CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/content/[a-z]*)
foreach(game ${games})
  add_suite(${game} $<TARGET_FILE:throng> test ${game})
endforeach()

file(GLOB e2e_tests CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} e2e/*_test.lua)
foreach(file ${e2e_tests})
  get_filename_component(name ${file} NAME_WE)
  add_suite(e2e/${name} luajit ${file} $<TARGET_FILE:throng>)
endforeach()

set_tests_properties(e2e/threads_test PROPERTIES LABELS threaded)

# The longest start first, so that no core is left idle at the end.
set_tests_properties(e2e/determinism_test PROPERTIES COST 20)
set_tests_properties(e2e/assets_test e2e/runaways_test e2e/sound_test e2e/storage_test
                     e2e/watcher_test e2e/window_test PROPERTIES COST 10)
set_tests_properties(content/last-crown e2e/doc_examples_test e2e/fuzz_test e2e/last_crown_test
                     e2e/maps_test e2e/replay_test scripting/reloading PROPERTIES COST 5)
