# Toolchain file for the folder that scripts/windows/dependencies fills. FUSION_WINDOWS names that folder, and
# FUSION_HOST the Linux SDK, which is empty on Debian 13.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES FUSION_WINDOWS FUSION_HOST)

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER "${FUSION_WINDOWS}/bin/windows-clang")
set(CMAKE_CXX_COMPILER "${FUSION_WINDOWS}/bin/windows-clang++")
set(CMAKE_RC_COMPILER "${FUSION_WINDOWS}/bin/windows-windres")
foreach(tool IN ITEMS ar ranlib strip objdump)
    string(TOUPPER ${tool} name)
    set(CMAKE_${name} "${FUSION_WINDOWS}/bin/windows-${tool}" CACHE FILEPATH "")
endforeach()
set(CMAKE_MAKE_PROGRAM "${FUSION_HOST}/usr/bin/ninja" CACHE FILEPATH "")

set(CMAKE_FIND_ROOT_PATH "${FUSION_WINDOWS}/prefix" "${FUSION_WINDOWS}/tools/usr/x86_64-w64-mingw32ucrt")
set(CMAKE_PREFIX_PATH "${FUSION_WINDOWS}/prefix")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind IN ITEMS INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(PKG_CONFIG_EXECUTABLE "${FUSION_HOST}/usr/bin/pkgconf" CACHE FILEPATH "")
set(ENV{PKG_CONFIG_LIBDIR} "${FUSION_WINDOWS}/prefix/lib/pkgconfig")

set(QT_HOST_PATH "${FUSION_HOST}/usr" CACHE PATH "")
set(QT_HOST_PATH_CMAKE_DIR "${FUSION_HOST}/usr/lib/x86_64-linux-gnu/cmake" CACHE PATH "")
