# What the project needs in addition to build for Windows. It comes before any target.
enable_language(RC)
set(MOLD OFF)
add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
# Each thread gets the stack that it has on Linux.
add_link_options(LINKER:--stack,8388608)
set(CMAKE_CROSSCOMPILING_EMULATOR "${PROJECT_SOURCE_DIR}/scripts/windows/wine")
set(FUSION_SOURCE_DRIVE Z:) # Where Wine shows this machine's files.

# These come as Debian's headers, without its CMake files.
foreach(package IN ITEMS Boost jsoncons tomlplusplus)
    file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}Config.cmake" "")
    file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}ConfigVersion.cmake" "set(PACKAGE_VERSION_COMPATIBLE ON)")
endforeach()
include_directories(SYSTEM "${FUSION_WINDOWS}/prefix/include")
add_library(jsoncons INTERFACE IMPORTED)
add_library(tomlplusplus::tomlplusplus INTERFACE IMPORTED)
add_library(Boost::headers INTERFACE IMPORTED)

cmake_language(DEFER CALL include cmake/windows/programs.cmake)
