# Installs the headers and the files that find_package(pliant) and pkg-config read.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(pliant_package_dir ${CMAKE_INSTALL_DATADIR}/cmake/pliant)

install(DIRECTORY include/pliant DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} FILES_MATCHING PATTERN "*.hpp")
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/pliant)
install(TARGETS pliant pliant_deterministic EXPORT pliant INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

# The targets are exported without the flags of this build's compiler. The package adds those of its user's.
install(EXPORT pliant NAMESPACE pliant:: FILE pliant-targets.cmake DESTINATION ${pliant_package_dir})
install(FILES cmake/pliant-config.cmake cmake/compiler_flags.cmake DESTINATION ${pliant_package_dir})
install(DIRECTORY cmake/compiled DESTINATION ${pliant_package_dir})

write_basic_package_version_file(${PROJECT_BINARY_DIR}/pliant-config-version.cmake
    COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/pliant-config-version.cmake DESTINATION ${pliant_package_dir})

# pliant.pc finds the headers from where it is itself, so an installation can be moved. If one of the two folders is
# absolute, the way between them depends on the prefix, which `cmake --install --prefix` gives only then.
install(CODE "
    set(pc_dir [[${CMAKE_INSTALL_DATADIR}/pkgconfig]])
    set(include_dir [[${CMAKE_INSTALL_INCLUDEDIR}]])
    set(description [[${PROJECT_DESCRIPTION}]])
    set(version ${PROJECT_VERSION})
    get_filename_component(prefix \"\${CMAKE_INSTALL_PREFIX}/\" ABSOLUTE)
    cmake_path(ABSOLUTE_PATH pc_dir BASE_DIRECTORY \"\${prefix}\" NORMALIZE)
    cmake_path(ABSOLUTE_PATH include_dir BASE_DIRECTORY \"\${prefix}\" NORMALIZE)
    cmake_path(RELATIVE_PATH include_dir BASE_DIRECTORY \"\${pc_dir}\" OUTPUT_VARIABLE include_from_pc)
    string(REPLACE [[ ]] [[\\ ]] include_from_pc \"\${include_from_pc}\")
    configure_file([[${PROJECT_SOURCE_DIR}/cmake/pliant.pc.in]] [[${PROJECT_BINARY_DIR}/pliant.pc]] @ONLY)")
install(FILES ${PROJECT_BINARY_DIR}/pliant.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

# `cpack` in the build folder archives what would be installed. Including CPack in a dependent's build would overwrite
# the dependent's own configuration of it.
if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ ZIP)
    set(CPACK_PACKAGE_FILE_NAME pliant-${PROJECT_VERSION})  # Headers suit every system.
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES /\\.git/ /\\.cache/ ^${PROJECT_SOURCE_DIR}/build ^${PROJECT_BINARY_DIR}/)
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endif()
