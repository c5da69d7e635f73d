cmake_minimum_required(VERSION 3.20)
project(settings CXX)
set(CMAKE_CXX_STANDARD 17)

add_compile_options(-fsanitize=fuzzer-no-link)

add_library(settings settings.cc)

add_executable(settings_fuzzer settings_fuzzer.cc)
target_link_libraries(settings_fuzzer PRIVATE settings)
target_link_options(settings_fuzzer PRIVATE -fsanitize=fuzzer)
