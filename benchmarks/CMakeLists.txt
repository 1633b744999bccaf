# The mock provider and the client of `make bench`. They are optimised in every preset.
file(GLOB wire_sources CONFIGURE_DEPENDS speed/wire/*)
add_executable(wire EXCLUDE_FROM_ALL ${wire_sources})
set_target_properties(wire PROPERTIES AUTOMOC OFF UNITY_BUILD ON)
target_include_directories(wire PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(wire PRIVATE -O2)

# Qt Test defines the target's folder as a macro, so the header of tests/ cannot be reused here.
fusion_precompiled_header(bench_headers
    HEADERS ${core_headers} <QApplication> <QSignalSpy> <QTcpServer> <QTcpSocket> <QTemporaryDir> <QTest>
    LIBRARIES core_headers Qt6::Test Qt6::Widgets
    OPTIONS -O0)
set_target_properties(bench_headers PROPERTIES EXCLUDE_FROM_ALL ON)

# Long trials, which have make targets of their own.
add_executable(bench EXCLUDE_FROM_ALL)
fusion_folder_sources(bench "${CMAKE_CURRENT_SOURCE_DIR}/load" bench_headers)
target_link_libraries(bench PRIVATE test_main test_support)
add_dependencies(bench fusion-gateway)

# For `make bench-window`.
add_executable(window_bench EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/tests/ui/window_rig.cpp")
fusion_folder_sources(window_bench "${CMAKE_CURRENT_SOURCE_DIR}/window" bench_headers)
target_link_libraries(window_bench PRIVATE test_main test_support ui)
