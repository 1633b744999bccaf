# How a folder becomes a library or a test program.

# A file whose name ends in _posix, _linux, _macos or _windows is built only there.
if(WIN32)
    set(other_systems posix|linux|macos)
elseif(APPLE OR FUSION_MACOS_HEADERS)
    set(other_systems linux|windows)
else()
    set(other_systems macos|windows)
endif()
set(other_systems_files "_(${other_systems})(_test)?\\.(cpp|h)$")

# Runs moc everywhere and compiles nothing, which is all that clang-tidy needs.
add_custom_target(generated_sources)

# A target that only holds a precompiled header, for others to reuse.
function(fusion_precompiled_header name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES;OPTIONS")
    file(CONFIGURE OUTPUT "${name}.cpp" CONTENT "")
    add_library(${name} OBJECT "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
    set_target_properties(${name} PROPERTIES AUTOMOC OFF UNITY_BUILD OFF)
    target_link_libraries(${name} PUBLIC ${arg_LIBRARIES})
    target_compile_options(${name} PUBLIC ${arg_OPTIONS})
    target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}")
    target_precompile_headers(${name} PRIVATE ${arg_HEADERS})
endfunction()

# Gives a target every source file below a folder. In a unity build each subfolder is one file.
# For clang-tidy the whole target is, because it spends half a minute a file on the libraries' headers.
function(fusion_folder_sources target folder precompiled)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
    list(FILTER sources EXCLUDE REGEX "${other_systems_files}")
    target_sources(${target} PRIVATE ${sources})
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH parent)
        cmake_path(GET parent FILENAME group)
        if(FUSION_ONE_FILE_A_TARGET)
            set(group ${target})
        endif()
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP LINKER_LANGUAGE CXX AUTOGEN_ORIGIN_DEPENDS OFF)
    target_link_libraries(${target} PRIVATE ${precompiled})
    target_precompile_headers(${target} REUSE_FROM ${precompiled})
    add_dependencies(generated_sources ${target}_autogen)
endfunction()

function(fusion_library target folder precompiled)
    add_library(${target} STATIC)
    fusion_folder_sources(${target} "${folder}" ${precompiled})
    target_link_libraries(${target} PUBLIC ${ARGN})
endfunction()

# One program for a folder of tests, and one CTest entry for each *_test.cpp in it.
function(fusion_tests target folder)
    add_executable(${target})
    fusion_folder_sources(${target} "${folder}" test_headers)
    target_link_libraries(${target} PRIVATE test_main test_support ${ARGN})
    add_dependencies(${target} fusion-gateway)
    file(GLOB_RECURSE files RELATIVE "${PROJECT_SOURCE_DIR}/tests" CONFIGURE_DEPENDS "${folder}/*_test.cpp")
    list(FILTER files EXCLUDE REGEX "${other_systems_files}")
    foreach(file IN LISTS files)
        cmake_path(GET file STEM stem)
        string(REGEX REPLACE "_test\\.cpp$" "" name "${file}")
        add_test(NAME "${name}" COMMAND ${target} "${stem}")
        set_tests_properties("${name}" PROPERTIES TIMEOUT 600)
    endforeach()
endfunction()
