# nvcc-guard. Targets: all, test, lint, bench, fuzz, test-gpu, install, uninstall, dist, deb, wheel, clean.
# It installs no packages: ./install.sh does that.

VERSION := 0.1.0
PREFIX ?= /usr/local
BUILD ?= build
BIN ?= bin
CFLAGS ?= -O2 -g
FUZZ_SECONDS ?= 600

# People set CC=nvcc-guard for their own builds, and it cannot build itself.
ifeq ($(notdir $(CC)),nvcc-guard)
override CC := cc
endif

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2
# CI sets this to -Werror. A user's newer compiler must not fail the build with a new warning.
WERROR ?=
LANGUAGE := -std=c11 -D_GNU_SOURCE -Isrc -DVERSION='"$(VERSION)"'
LIBRARY_NAMES := -lyaml -lelf -lz -lzstd -llz4 -ljansson -liberty -lunistring
# Linked statically, so that the program needs only libc and starts in a millisecond.
LIBRARIES ?= -Wl,-Bstatic $(LIBRARY_NAMES) -Wl,-Bdynamic
# The fuzzers share this build, so it has their counters too.
SANITIZE := -O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -DARENA_SEPARATE_BLOCKS
FOR_FUZZING := FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(WERROR) $(CPPFLAGS) $(CFLAGS) -pthread -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^ $(LIBRARIES) -lutil -lm
CUDA_INCLUDE ?= $(shell tests/cuda-include.sh)

SOURCES := $(wildcard src/*/*.c)
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
TEST_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c)))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/fuzz_*.c))
# A folder that lowers its limits for the fuzzers is compiled again for them.
FUZZING_FOLDERS := $(dir $(shell grep -rl $(FOR_FUZZING) src))
FUZZING_OBJECTS := $(patsubst %.c,$(BUILD)/fuzzing/%.o,$(filter $(FUZZING_FOLDERS:%=%%),$(SOURCES)))

# Files are found by name, so that lint covers a new folder too. What the tests take as input is not code.
code_named = $(sort $(foreach name,$1,$(shell find .ci action config packaging src tests -name '$(name)' -not -path 'tests/data/*')))
C_FILES = $(call code_named,*.c)
# The cases in tests/trace state what is on which line, so they are not formatted.
FORMATTED = $(C_FILES) $(filter-out tests/trace/%,$(call code_named,*.h *.hpp *.cpp)) $(wildcard tests/gpu/*.cu) \
	$(call code_named,*.js)
SCRIPTS = install.sh .ci/run $(call code_named,*.sh *.bash *.bats)

# The slowest files start first, so that the cores finish together.
SLOW_TESTS := $(patsubst %,tests/cli/%.bats,transparency build_systems inference install proofs separate_compilation)
BATS_FILES ?= $(SLOW_TESTS) $(filter-out $(SLOW_TESTS),$(wildcard tests/cli/*.bats))
BATS_JOBS ?= $(shell nproc)
BATS_OPTIONS = --print-output-on-failure $(if $(TAGS),--filter-tags '$(TAGS)') \
	$(if $(filter-out 1,$(BATS_JOBS)),--jobs $(BATS_JOBS) --no-parallelize-within-files)
PROGRAM := $(BIN)/nvcc-guard
SANITIZED := CC=clang BUILD=$(BUILD)/sanitized BIN=$(BUILD)/sanitized/bin CFLAGS="$(SANITIZE)"
# The program that the end-to-end tests run.
TESTED_PROGRAM ?= $(PROGRAM)
WITH_PROGRAM := GUARD="$(abspath $(PROGRAM))"

.PHONY: all test test-unit test-cli test-unit-sanitized test-sanitized test-packages test-differential test-gpu sanitized format lint lint-format \
	lint-tidy lint-shell lint-python lint-script lint-includes bench fuzz run-fuzzers $(UNIT_TESTS:%=%.run) install uninstall clean
.SECONDARY:

all: $(PROGRAM)

$(PROGRAM): $(BUILD)/src/main.o $(OBJECTS)
	@mkdir -p $(@D)
	$(LINK)

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(BUILD)/fuzzing/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) -D$(FOR_FUZZING) -c $< -o $@

$(BUILD)/src/gpu/arch.o: config/architectures.yaml
$(BUILD)/src/gpu/gpu.o: config/gpus.yaml
$(filter $(BUILD)/src/report/html%,$(OBJECTS)): $(wildcard src/report/page/*)
$(BUILD)/src/infer/rewrite.o: src/infer/probe.hpp
$(BUILD)/tests/unit/%.o: override CPPFLAGS += -isystem "$(CUDA_INCLUDE)"
$(BUILD)/tests/fuzz/%.o: CPPFLAGS += -D$(FOR_FUZZING)
# Optimising the tests themselves takes longer than running them.
$(BUILD)/tests/unit/%.o: override CFLAGS += -O0
-include $(wildcard $(BUILD)/src/*.d $(BUILD)/*/*/*.d $(FUZZING_OBJECTS:.o=.d))

$(BUILD)/libguard.a: $(OBJECTS)
	rm -f $@ && $(AR) rcs $@ $^

$(UNIT_TESTS): %: %.o $(TEST_SUPPORT) $(BUILD)/libguard.a
	$(LINK) -lcmocka

$(FUZZERS): %: %.o $(FUZZING_OBJECTS) $(BUILD)/libguard.a
	$(LINK) -fsanitize=fuzzer

test: test-unit test-cli

test-unit: $(UNIT_TESTS:%=%.run)

$(UNIT_TESTS:%=%.run): %.run: %
	@$(EMULATOR) $<

test-cli: $(TESTED_PROGRAM)
	GUARD="$(abspath $<)" bats $(BATS_OPTIONS) $(BATS_FILES)

sanitized:
	$(MAKE) $(SANITIZED) all

test-unit-sanitized:
	$(MAKE) $(SANITIZED) test-unit

test-sanitized:
	$(MAKE) -j"$$(nproc)" -O test-unit-sanitized
	$(MAKE) $(SANITIZED) test-cli

test-packages: $(PROGRAM) dist deb wheel
	$(WITH_PROGRAM) bats --print-output-on-failure tests/packages

test-differential: $(PROGRAM)
	$(WITH_PROGRAM) tests/differential/run.py $(OPTIONS)

test-gpu: $(PROGRAM)
	$(WITH_PROGRAM) tests/gpu/run.sh

bench: $(PROGRAM)
	$(WITH_PROGRAM) tests/bench/run.sh $(BUILD)/bench

fuzz:
	$(MAKE) $(SANITIZED) run-fuzzers

run-fuzzers: $(FUZZERS) $(PROGRAM) $(BUILD)/tests/unit/test_trace
	$(WITH_PROGRAM) TEST_TRACE="$(abspath $(BUILD)/tests/unit/test_trace)" tests/fuzz/run.sh $(BUILD) $(FUZZ_SECONDS)

format:
	clang-format -i $(FORMATTED)

lint: lint-format lint-shell lint-python lint-script lint-includes lint-tidy

lint-format:
	clang-format --dry-run -Werror $(FORMATTED)

lint-shell:
	shellcheck -x $(SCRIPTS)

lint-includes:
	tests/check-includes.sh

lint-python:
	pyflakes3 $(call code_named,*.py)

lint-script:
	tsc --noEmit --allowJs --checkJs --strict --noUnusedLocals --target es2020 $(call code_named,*.js)

lint-tidy:
	printf '%s\n' $(C_FILES) | xargs -P "$$(nproc)" -I{} clang-tidy --quiet {} -- $(LANGUAGE) $(WARNINGS) -isystem "$(CUDA_INCLUDE)"

# The shell reads the destination from the environment, so that it may hold any character.
install uninstall: export ROOT = $(DESTDIR)$(PREFIX)

install: $(PROGRAM)
	./install.sh --copy "$(PROGRAM)" "$$ROOT"

uninstall:
	./install.sh --remove "$$ROOT"

include packaging/packages.mk

clean:
	rm -rf $(BUILD) dist $(PROGRAM)
