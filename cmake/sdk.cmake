# Toolchain file for the folder that scripts/unpack-sdk fills. FUSION_SDK names that folder.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES FUSION_SDK)

set(CMAKE_SYSROOT "${FUSION_SDK}")
set(CMAKE_PREFIX_PATH "${FUSION_SDK}/usr")
# With precompiled headers, Clang compiles this code in less than half the time of GCC.
set(CMAKE_CXX_COMPILER "${FUSION_SDK}/usr/bin/clang++")
set(CMAKE_MAKE_PROGRAM "${FUSION_SDK}/usr/bin/ninja" CACHE FILEPATH "The SDK's ninja")
foreach(kind IN ITEMS INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()

set(libraries "${FUSION_SDK}/usr/lib/x86_64-linux-gnu")
set(ENV{PKG_CONFIG_LIBDIR} "${libraries}/pkgconfig:${FUSION_SDK}/usr/share/pkgconfig")
set(ENV{PKG_CONFIG_SYSROOT_DIR} "${FUSION_SDK}")

# The compiler must find the SDK's assembler and linker, not the host's.
set(CMAKE_CXX_FLAGS_INIT "-B${FUSION_SDK}/usr/bin")

# What is built carries the SDK's loader and an inherited search path, so it needs no environment.
set(search "${libraries}:${libraries}/libproxy")
set(CMAKE_EXE_LINKER_FLAGS_INIT
    "-Wl,--dynamic-linker=${libraries}/ld-linux-x86-64.so.2,--disable-new-dtags,-rpath,${search},-rpath-link,${search}")
