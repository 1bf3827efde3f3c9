cmake_minimum_required(VERSION 3.25)
project(pqledger_example LANGUAGES CXX)

find_package(pqledger 0.1 REQUIRED)

add_executable(sign_and_size sign_and_size.cpp)
target_link_libraries(sign_and_size PRIVATE pqledger::pqledger)
