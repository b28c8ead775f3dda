# What find_package(gloam) reads.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gloam)
configure_package_config_file(${PROJECT_SOURCE_DIR}/cmake/gloam-config.cmake.in
  ${PROJECT_BINARY_DIR}/gloam-config.cmake INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(${PROJECT_BINARY_DIR}/gloam-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT gloam-targets NAMESPACE gloam:: DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/gloam-config.cmake ${PROJECT_BINARY_DIR}/gloam-config-version.cmake
  DESTINATION ${package_dir})
