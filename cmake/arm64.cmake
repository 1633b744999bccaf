# Toolchain file for Linux on arm64. FUSION_ARM64 names the folder that scripts/unpack-arm64 fills, and FUSION_TOOLS the
# prefix of this machine's Clang and Qt.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES FUSION_ARM64 FUSION_TOOLS)

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_SYSROOT "${FUSION_ARM64}")
set(CMAKE_CXX_COMPILER "${FUSION_TOOLS}/bin/clang++")
set(CMAKE_CXX_COMPILER_TARGET aarch64-linux-gnu)
# Through the link lib, Clang would name the C++ headers by paths that ninja cannot follow.
set(CMAKE_CXX_COMPILER_EXTERNAL_TOOLCHAIN "${FUSION_ARM64}/usr")
set(CMAKE_CXX_FLAGS_INIT "-B${FUSION_TOOLS}/bin")
set(CMAKE_EXE_LINKER_FLAGS_INIT -fuse-ld=mold)

set(CMAKE_PROGRAM_PATH "${FUSION_TOOLS}/bin")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind IN ITEMS INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(ENV{PKG_CONFIG_LIBDIR} "${FUSION_ARM64}/usr/lib/aarch64-linux-gnu/pkgconfig:${FUSION_ARM64}/usr/share/pkgconfig")
set(ENV{PKG_CONFIG_SYSROOT_DIR} "${FUSION_ARM64}")

set(QT_HOST_PATH "${FUSION_TOOLS}" CACHE PATH "Where moc, rcc and lrelease are")
set(QT_HOST_PATH_CMAKE_DIR "${FUSION_TOOLS}/lib/x86_64-linux-gnu/cmake" CACHE PATH "Their CMake packages")
set(Qt6LinguistTools_DIR "${QT_HOST_PATH_CMAKE_DIR}/Qt6LinguistTools" CACHE PATH "That of lrelease")
