pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB c_tests CONFIGURE_DEPENDS c/test_*.c)
foreach(source ${c_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE throng_platform PkgConfig::cmocka PkgConfig::sdl2)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
