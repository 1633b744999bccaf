# Language level, warnings, and what keeps builds quick: ccache and mold.
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)

# Designated initialisers leave out the members that keep their default.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Wno-missing-field-initializers)

# As a C string, a byte array would end at its first zero.
add_compile_definitions(QT_NO_CAST_FROM_BYTEARRAY)

if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # A time stamp in the precompiled header would defeat ccache.
    add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

# The linker drops what a program never calls, which leaves less to map into memory. Calls to libraries skip a jump.
if(LINUX)
    add_compile_options(-ffunction-sections -fdata-sections -fno-plt)
    add_link_options(LINKER:--gc-sections)
endif()

option(FUSION_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
if(FUSION_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
endif()

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}" depend_mode=true
        sloppiness=pch_defines,time_macros,include_file_mtime,include_file_ctime)
endif()

find_program(MOLD mold)
if(MOLD)
    add_link_options(-fuse-ld=mold LINKER:--icf=safe)
endif()
