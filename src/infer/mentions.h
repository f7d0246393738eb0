// What the names in a stretch of code may refer to, as far as their neighbours show. `x.size()` keeps no free
// function called `size`, and a parameter `size` keeps no function at all. This sets a word's
//
//     is_used                       if it may name a class, a type, a variable or anything else
//     is_used_as_member             if it follows a `.` or a `->`
//     is_used_as_member_function    if it may name a function of some class
//     is_used_as_free_function      if it may name a function of some namespace
#pragma once

#include "infer/outline.h"

// The span is part of the declaration.
void mentions_note(Tokens *tokens, const Outline *outline, const Declaration *declaration, Span span);
// It may name anything. True if that is news.
bool mentions_note_word(Word *word);
// The same for each in a list, which is separated by spaces.
void mentions_note_implied(Tokens *tokens, const char *names);
// Whether any that was noted may refer to the declaration, or it is not known what would.
bool mentions_reach(const Tokens *tokens, const Declaration *declaration);
