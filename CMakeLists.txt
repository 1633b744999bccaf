cmake_minimum_required(VERSION 3.28)
project(FusionGateway VERSION 0.2.0 LANGUAGES CXX)

if(WIN32)
    include(cmake/windows/settings.cmake)
endif()
include(cmake/compiler.cmake)
include(cmake/targets.cmake)

find_package(Qt6 6.8 REQUIRED COMPONENTS Concurrent Core LinguistTools Network Sql Svg Test Widgets)
find_package(Boost 1.88 CONFIG REQUIRED)
find_package(CURL REQUIRED)
find_package(jsoncons REQUIRED)
find_package(KDSingleApplication-qt6 REQUIRED)
find_package(KF6SyntaxHighlighting REQUIRED)
find_package(md4c REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(hiredis REQUIRED IMPORTED_TARGET hiredis hiredis_ssl)
pkg_check_modules(poppler REQUIRED IMPORTED_TARGET poppler-qt6 poppler)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
find_package(Qt6Keychain REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(yaml-cpp REQUIRED)

set(CMAKE_AUTOMOC ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

if(FUSION_SDK)
    # Without this file Qt would look for its plugins under /usr.
    file(CONFIGURE OUTPUT "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/qt.conf" CONTENT [[
[Paths]
Prefix=@FUSION_SDK@/usr
Plugins=lib/x86_64-linux-gnu/qt6/plugins
Translations=share/qt6/translations
]])
endif()

file(GLOB_RECURSE resources CONFIGURE_DEPENDS resources/*)
add_library(resources STATIC)
set_target_properties(resources PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(resources PRIVATE Qt6::Core)
# Uncompressed, because the prompts are read for each request.
qt_add_resources(resources resources PREFIX / BASE resources FILES ${resources} OPTIONS --no-compress)
qt_add_lrelease(TS_FILES translations/zh_CN.ts QM_FILES_OUTPUT_VARIABLE catalogues OPTIONS -silent)
qt_add_resources(resources translations PREFIX /translations BASE "${PROJECT_BINARY_DIR}" FILES ${catalogues})
# For core/text/retranslation.cpp, since a compiled catalogue cannot be listed.
qt_add_resources(resources wordings PREFIX / FILES translations/zh_CN.ts OPTIONS --compress-algo zlib)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)

enable_testing()
add_subdirectory(tests)
add_subdirectory(benchmarks)
