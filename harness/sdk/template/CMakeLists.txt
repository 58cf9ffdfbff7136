cmake_minimum_required(VERSION 3.21)
project(MyBot LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_package(Icebreaker @VERSION@ REQUIRED HINTS [==[@HINT@]==])

icebreaker_add_bot(MyBot bot.cpp)

enable_testing()
icebreaker_add_bot_test(MyBot bot_test.cpp)
