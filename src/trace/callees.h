// What is known of a function out of sight from its name alone.
#pragma once

#include "ir/program.h"

bool callee_is_of_standard_library(const Symbol *callee);
// Whether it is of CUDA or one of its libraries, whose result is a status.
bool callee_gives_status(const Program *program, const Symbol *callee);
// Whether it is of those, or prints. Any other may end the program, or throw.
bool callee_surely_returns(const Program *program, const Symbol *callee);
