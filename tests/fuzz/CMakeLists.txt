# The parsers alone, built again with coverage counters so that libFuzzer can steer.
file(GLOB_RECURSE parsers CONFIGURE_DEPENDS
    ../../core/text/*.cpp ../../core/chat/*.cpp ../../core/protocol/*.cpp
    ../../core/fusion/judge/answer_splitter.cpp ../../core/text/code_fence.cpp
    ../../core/fusion/judge/heading_scanner.cpp ../../core/fusion/judge/section_filter.cpp)
add_library(fuzzed_parsers STATIC ${parsers} fuzzing.cpp)
target_link_libraries(fuzzed_parsers PUBLIC core_headers core_platform resources)
target_compile_options(fuzzed_parsers PUBLIC -fsanitize=fuzzer-no-link)
set_target_properties(fuzzed_parsers PROPERTIES AUTOMOC OFF UNITY_BUILD_BATCH_SIZE 30)

add_custom_target(fuzzers)
foreach(name requests replies splitter)
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_libraries(fuzz_${name} PRIVATE fuzzed_parsers)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    set_target_properties(fuzz_${name} PROPERTIES AUTOMOC OFF)
    add_dependencies(fuzzers fuzz_${name})
endforeach()
