# Installs the headers and the files that find_package(pliant) reads.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(pliant_package_dir ${CMAKE_INSTALL_DATADIR}/cmake/pliant)

install(DIRECTORY include/pliant DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} FILES_MATCHING PATTERN "*.hpp")
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/pliant)
install(TARGETS pliant pliant_deterministic EXPORT pliant INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

# With no dependencies to look for, the exported targets are the whole package.
install(EXPORT pliant NAMESPACE pliant:: FILE pliant-config.cmake DESTINATION ${pliant_package_dir})

write_basic_package_version_file(${PROJECT_BINARY_DIR}/pliant-config-version.cmake
    COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/pliant-config-version.cmake DESTINATION ${pliant_package_dir})
