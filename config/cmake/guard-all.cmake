# Guards a whole project, with no edit to it:
#
#   cmake -B build -DCMAKE_PROJECT_INCLUDE="$(nvcc-guard cmake-include)"

include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/nvcc-guard-config.cmake")
if(NOT COMMAND nvcc_guard_all)
  message(FATAL_ERROR "${nvcc-guard_NOT_FOUND_MESSAGE}")
endif()
nvcc_guard_all()
