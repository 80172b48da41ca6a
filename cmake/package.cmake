# What `cmake --install` and the .deb hold. The executable finds its games in ../share/throng.
set(CMAKE_INSTALL_MESSAGE NEVER)
set(manual_page ${PROJECT_BINARY_DIR}/throng.1.gz)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS packaging/throng.1)
file(ARCHIVE_CREATE OUTPUT ${manual_page} PATHS ${PROJECT_SOURCE_DIR}/packaging/throng.1
     FORMAT raw COMPRESSION GZip)

install(TARGETS throng DESTINATION bin)
install(DIRECTORY content/ DESTINATION share/throng PATTERN ".*" EXCLUDE)
install(FILES ${manual_page} DESTINATION share/man/man1)
install(FILES packaging/throng.desktop DESTINATION share/applications)
install(FILES packaging/throng.png DESTINATION share/icons/hicolor/128x128/apps)
install(FILES LICENSE DESTINATION share/doc/throng RENAME copyright)
install(FILES LICENSE README.md CHANGELOG.md DESTINATION share/doc/throng)
install(DIRECTORY docs editor third_party DESTINATION share/doc/throng REGEX "\\.(cmake|sh)$" EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Throng authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "2D game runtime for games with crowds")
set(CPACK_PACKAGE_DESCRIPTION "Games are folders of Lua and JSON that reload while they are played.
Two come with it: Last Crown and Skirmish.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# SDL opens OpenGL at run time, and Throng has a slower renderer for when it cannot.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libgl1)
include(CPack)
