// A *helper* is a function that leads to no launch. It gets few steps. If they do not do, or if it keeps
// spending them on what ends up lost, it is as if out of sight.
#pragma once

#include "trace/call.h"

struct Helpers *helpers_new(Arena *arena, size_t symbol_count);
bool helper_is_worth_following(const Tracer *tracer, const Symbol *callee, const Call *call);
// False if its steps ran out. The path is then as it was before the call.
bool helper_follow(Tracer *tracer, const Symbol *callee, const Call *call, Formula *result);
