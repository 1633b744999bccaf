# For `make check-macos`: each file goes through the compiler's front end as for a Mac, where int64_t is not long and
# the system's calls are others. FUSION_MACOS_HEADERS names the folder that scripts/macos/headers fills.
set(flags "--target=arm64-apple-macos15 -fsyntax-only -nostdlibinc -Wno-unused-command-line-argument")
string(APPEND flags " -isystem ${FUSION_MACOS_HEADERS}/c++ -idirafter ${FUSION_MACOS_HEADERS}/c")

# The libraries' headers are Debian's. They are linked one by one, to keep out those of Linux that lie beside them.
foreach(folder IN ITEMS include include/${CMAKE_LIBRARY_ARCHITECTURE})
    file(MAKE_DIRECTORY "${CMAKE_BINARY_DIR}/${folder}")
    foreach(name IN ITEMS boost curl dtl hiredis jsoncons jsoncons_ext md4c.h openssl qt6keychain toml++ yaml-cpp zip.h
            zipconf.h)
        set(original "${CMAKE_SYSROOT}/usr/${folder}/${name}")
        if(EXISTS "${original}")
            file(CREATE_LINK "${original}" "${CMAKE_BINARY_DIR}/${folder}/${name}" SYMBOLIC)
        endif()
    endforeach()
    string(APPEND flags " -idirafter ${folder}")
endforeach()

# Empty objects and programs tell ninja what has passed.
set(CMAKE_CXX_COMPILE_OBJECT "<CMAKE_CXX_COMPILER> <DEFINES> <INCLUDES> <FLAGS> ${flags} <SOURCE>" "touch <OBJECT>")
set(CMAKE_CXX_LINK_EXECUTABLE "touch <TARGET>")
