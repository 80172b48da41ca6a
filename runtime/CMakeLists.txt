# One library a folder. Each links only to layers that come before it.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "/sim/kernels/")
  add_library(throng_${name} STATIC ${sources})
  target_include_directories(throng_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(throng_${name} ${ARGN})
endfunction()

add_layer(base PUBLIC m PRIVATE PkgConfig::sleef PkgConfig::libxxhash PkgConfig::libzstd
          PkgConfig::zlib)
add_layer(sim PUBLIC throng_base)
add_layer(view PUBLIC throng_sim PRIVATE PkgConfig::stb)
add_layer(platform PUBLIC throng_view PRIVATE PkgConfig::sdl2 PkgConfig::libpng PkgConfig::libjpeg
          PkgConfig::SDL2_mixer PkgConfig::SDL2_ttf PkgConfig::physfs PkgConfig::libzip)
add_layer(script PUBLIC throng_platform PRIVATE luajit PkgConfig::libcjson PkgConfig::expat)

# The kernels are one source, built once for each vector width and picked at run time.
function(add_kernels name)
  file(GLOB sources CONFIGURE_DEPENDS sim/kernels/*.c)
  add_library(throng_kernels_${name} OBJECT ${sources})
  target_link_libraries(throng_kernels_${name} PRIVATE throng_base)
  target_compile_options(throng_kernels_${name} PRIVATE ${ARGN})
  target_sources(throng_sim PRIVATE $<TARGET_OBJECTS:throng_kernels_${name}>)
endfunction()

add_kernels(narrow)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_kernels(wide -DWIDE_LANES -mavx2 -mbmi -mpopcnt)
  target_compile_definitions(throng_sim PRIVATE THRONG_WIDE_KERNELS)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/bundle.cmake)

# Lua calls the layers through the FFI, so its executable keeps and exports all of their symbols.
function(add_lua_host name)
  add_executable(${name} ${ARGN})
  foreach(layer base sim view platform script)
    target_link_options(${name} PRIVATE
                        "LINKER:--whole-archive,$<TARGET_FILE:throng_${layer}>,--no-whole-archive")
  endforeach()
  target_link_libraries(${name} PRIVATE throng_script)
  if(THRONG_SANITIZE MATCHES address)
    target_sources(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests/leak_check.c)
  endif()
  set_target_properties(${name} PROPERTIES ENABLE_EXPORTS ON)
endfunction()

file(GLOB app_sources CONFIGURE_DEPENDS app/*.c)
add_lua_host(throng ${app_sources} ${bundle_archive})
set_target_properties(throng PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(app/main.c PROPERTIES OBJECT_DEPENDS ${bundle_archive}
                            COMPILE_DEFINITIONS BUNDLE_ARCHIVE="${bundle_archive}")
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/content ${PROJECT_BINARY_DIR}/content SYMBOLIC)
