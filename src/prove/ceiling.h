// How far a bound holds, where nothing in the program caps its value.
#pragma once

#include "prove/counterexample.h"

// Adds a ceiling to the proof if it finds one.
bool ceiling_find(const Counterexamples *examples);
// The term that is left once steps such as `+ 7` and `/ 8` are taken off.
Formula formula_core(const Pool *pool, Formula formula);
