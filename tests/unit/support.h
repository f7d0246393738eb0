// What the unit tests share. They run from the top of the tree.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "util/bytes.h"
#include "util/text.h"

// Lasts for one test. Each test also starts the random numbers afresh.
extern Arena *arena;
int start_test(void **state);
int end_test(void **state);

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define CASE(name) cmocka_unit_test_setup_teardown(name, start_test, end_test)

// cmocka does not declare that a failure leaves the test, and the analysers need to know.
PRINTF_LIKE(3) _Noreturn void fail_at(const char *file, int line, const char *format, ...);
#define EXPECT(condition, ...) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, __VA_ARGS__))
#define EXPECT_CONTAINS(text, part) EXPECT(strstr(text, part), "expected '%s' in '%s'", part, text)

// From `least` to `most`, both included.
int64_t random_between(int64_t least, int64_t most);
bool random_one_in(int64_t chances);

Bytes read_file(const char *path);
const char *read_text(const char *path);
const char *repeated(const char *text, size_t times);
const char *replaced(const char *text, const char *from, const char *to);
// ASCII text as Windows saves it: little-endian, with a byte order mark.
Bytes as_utf16(const char *text);
