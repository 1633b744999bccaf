# Gives the programs their manifest, version and icon, and lets them run from the build folder.

set(logo "${PROJECT_SOURCE_DIR}/resources/icons/logo.svg")
add_custom_command(OUTPUT logo.ico COMMAND "${PROJECT_SOURCE_DIR}/packaging/windows/icon" "${logo}" logo.ico
    DEPENDS "${logo}" VERBATIM)
configure_file(packaging/windows/program.rc program.rc @ONLY)
add_library(program_resources OBJECT "${PROJECT_BINARY_DIR}/program.rc")
set_target_properties(program_resources PROPERTIES AUTOMOC OFF)
set_source_files_properties("${PROJECT_BINARY_DIR}/program.rc" PROPERTIES
    OBJECT_DEPENDS "${PROJECT_BINARY_DIR}/logo.ico;${PROJECT_SOURCE_DIR}/packaging/windows/program.manifest")

add_executable(stand_in tests/windows/stand_in_windows.cpp)
add_dependencies(test_e2e stand_in)
add_dependencies(test_platform stand_in)
target_link_libraries(test_upstream PRIVATE crypt32 wininet)
target_link_libraries(test_support PRIVATE ws2_32)

get_directory_property(test_targets DIRECTORY tests BUILDSYSTEM_TARGETS)
foreach(target IN LISTS test_targets ITEMS fusion-gateway fusion-gateway-desktop stand_in)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL EXECUTABLE)
        target_link_libraries(${target} PRIVATE program_resources)
    endif()
endforeach()
target_link_options(fusion-gateway-desktop PRIVATE -mwindows)

file(GLOB libraries "${FUSION_WINDOWS}/prefix/bin/*.dll")
file(COPY ${libraries} DESTINATION "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${libraries})
file(WRITE "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/qt.conf" "[Paths]\nPrefix=${FUSION_SOURCE_DRIVE}${FUSION_WINDOWS}/prefix\n")
