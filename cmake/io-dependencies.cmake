# What gloam_io links to: read by its own build, and by programs that link it statically.
find_package(PkgConfig REQUIRED)
find_package(tinyexr REQUIRED)
set(gloam_io_packages libutf8proc libwebp libzstd pugixml spng stb zlib)
pkg_check_modules(gloam_io_packages REQUIRED IMPORTED_TARGET ${gloam_io_packages})
