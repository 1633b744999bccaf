# The libraries that Homebrew lacks, at Debian 13's versions. This project installs them where the main one finds them
# like any other. They are static, so that the application does not need that folder.
cmake_minimum_required(VERSION 3.28)
project(MissingLibraries NONE)
include(ExternalProject)

list(APPEND CMAKE_PREFIX_PATH "${CMAKE_INSTALL_PREFIX}")
list(JOIN CMAKE_PREFIX_PATH | prefixes)

# The arguments after the address and its SHA-256 are ExternalProject's.
function(fetch name url hash)
    ExternalProject_Add(${name}
        URL "${url}" URL_HASH SHA256=${hash} DOWNLOAD_NO_PROGRESS ON LIST_SEPARATOR |
        LOG_CONFIGURE ON LOG_BUILD ON LOG_INSTALL ON LOG_OUTPUT_ON_FAILURE ON
        CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF
            "-DCMAKE_INSTALL_PREFIX=${CMAKE_INSTALL_PREFIX}" "-DCMAKE_PREFIX_PATH=${prefixes}" ${ARGN})
endfunction()

set(kde https://download.kde.org/stable/frameworks/6.13)
fetch(extra-cmake-modules ${kde}/extra-cmake-modules-6.13.0.tar.xz
    7006017c00c817ff4c056995146d271791d1487a398d39ea6cac1cd59a8bf402
    -DBUILD_DOC=OFF)
fetch(syntax-highlighting ${kde}/syntax-highlighting-6.13.0.tar.xz
    d6f19bb886d6e1c7251d813497f14ecc9dac413253764eb61a8f3a836806450d
    -DCMAKE_DISABLE_FIND_PACKAGE_Qt6Quick=ON -DCMAKE_DISABLE_FIND_PACKAGE_XercesC=ON -DKF_SKIP_PO_PROCESSING=ON
    "-DKDE_INSTALL_BUNDLEDIR=${CMAKE_INSTALL_PREFIX}/bin"
    DEPENDS extra-cmake-modules)
fetch(kdsingleapplication https://github.com/KDAB/KDSingleApplication/archive/refs/tags/v1.1.0.tar.gz
    1f19124c0aa5c6fffee3da174f7d2e091fab6dca1e123da70bb0fe615bfbe3e8
    -DKDSingleApplication_QT6=ON -DKDSingleApplication_STATIC=ON -DKDSingleApplication_EXAMPLES=OFF)
fetch(jsoncons https://github.com/danielaparker/jsoncons/archive/refs/tags/v1.3.2.tar.gz
    f22fb163df1a12c2f9ee5f95cad9fc37c6cfbefe0ae6f30aba7440832ef70fbe
    -DJSONCONS_BUILD_TESTS=OFF)

# It is only headers.
ExternalProject_Add(dtl
    GIT_REPOSITORY https://github.com/cubicdaiya/dtl.git GIT_TAG v1.21 GIT_SHALLOW ON UPDATE_COMMAND ""
    CONFIGURE_COMMAND "" BUILD_COMMAND ""
    INSTALL_COMMAND "${CMAKE_COMMAND}" -E copy_directory <SOURCE_DIR>/dtl "${CMAKE_INSTALL_PREFIX}/include/dtl")
