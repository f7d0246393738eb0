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
LANGUAGE := -std=c11 -D_GNU_SOURCE -Isrc -DVERSION='"$(VERSION)"'
LIBRARY_NAMES := -lyaml -lelf -lz -lzstd -llz4 -ljansson -liberty -lunistring
# Linked statically, so that the program needs only libc and starts in a millisecond.
LIBRARIES ?= -Wl,-Bstatic $(LIBRARY_NAMES) -Wl,-Bdynamic
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -DARENA_SEPARATE_BLOCKS
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -pthread -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^ $(LIBRARIES) -lutil -lm
CUDA_INCLUDE ?= $(shell tests/cuda-include.sh)

SOURCES := $(wildcard src/*/*.c)
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
TEST_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c)))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/fuzz_*.c))
C_FILES := src/main.c $(SOURCES) $(wildcard tests/*/*.c)
FORMATTED := $(C_FILES) $(wildcard src/*/*.h src/*/*.hpp tests/*/*.h tests/gpu/*.cu)
SCRIPTS := install.sh $(wildcard .ci/* action/*.sh packaging/*.sh tests/*.sh tests/*/*.sh tests/*/*.bash tests/*/*.bats) config/completion.bash
# The slowest files start first, so that the cores finish together.
SLOW_TESTS := $(patsubst %,tests/cli/%.bats,transparency inference build_systems separate_compilation patterns)
BATS_FILES ?= $(SLOW_TESTS) $(filter-out $(SLOW_TESTS),$(wildcard tests/cli/*.bats))
BATS_JOBS ?= $(shell nproc)
BATS_OPTIONS = --print-output-on-failure $(if $(TAGS),--filter-tags '$(TAGS)') \
	$(if $(filter-out 1,$(BATS_JOBS)),--jobs $(BATS_JOBS) --no-parallelize-within-files)
PROGRAM := $(BIN)/nvcc-guard
SANITIZED := BUILD=$(BUILD)/sanitized BIN=$(BUILD)/sanitized/bin CFLAGS="$(SANITIZE)"
WITH_PROGRAM := GUARD="$(abspath $(PROGRAM))"

.PHONY: all test test-unit test-cli test-sanitized test-packages test-differential test-gpu lint lint-format lint-tidy lint-shell lint-types \
	lint-includes bench fuzz fuzzers install uninstall clean
.SECONDARY:

all: $(PROGRAM)

$(PROGRAM): $(BUILD)/src/main.o $(OBJECTS)
	@mkdir -p $(@D)
	$(LINK)

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(BUILD)/src/gpu/arch.o: config/architectures.yaml
$(BUILD)/src/gpu/gpu.o: config/gpus.yaml
$(BUILD)/src/infer/rewrite.o: src/infer/probe.hpp
$(BUILD)/tests/unit/%.o: CPPFLAGS += -isystem "$(CUDA_INCLUDE)"
-include $(wildcard $(BUILD)/src/*.d $(BUILD)/*/*/*.d)

$(BUILD)/libguard.a: $(OBJECTS)
	rm -f $@ && $(AR) rcs $@ $^

$(UNIT_TESTS): %: %.o $(TEST_SUPPORT) $(BUILD)/libguard.a
	$(LINK) -lcmocka

$(FUZZERS): %: %.o $(BUILD)/libguard.a
	$(LINK) -fsanitize=fuzzer

test: test-unit test-cli

test-unit: $(UNIT_TESTS)
	@set -e; for test in $^; do $(EMULATOR) $$test; done

test-cli: $(PROGRAM)
	$(WITH_PROGRAM) bats $(BATS_OPTIONS) $(BATS_FILES)

test-sanitized:
	$(MAKE) $(SANITIZED) -j"$$(nproc)" all test-unit
	$(MAKE) $(SANITIZED) test-cli

test-packages: $(PROGRAM) dist deb wheel
	$(WITH_PROGRAM) bats --print-output-on-failure tests/packages

test-differential: $(PROGRAM)
	$(WITH_PROGRAM) tests/differential/run.py $(OPTIONS)

test-gpu: $(PROGRAM)
	$(WITH_PROGRAM) tests/gpu/run.sh

bench: $(PROGRAM)
	$(WITH_PROGRAM) tests/bench/run.sh $(BUILD)/bench

fuzzers: $(FUZZERS)

fuzz: $(PROGRAM) $(BUILD)/tests/unit/test_trace
	$(MAKE) fuzzers CC=clang BUILD=$(BUILD)/fuzz CFLAGS="$(SANITIZE) -fsanitize=fuzzer-no-link -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION"
	$(WITH_PROGRAM) TEST_TRACE="$(abspath $(BUILD)/tests/unit/test_trace)" tests/fuzz/run.sh $(BUILD)/fuzz $(FUZZ_SECONDS)

lint: lint-format lint-shell lint-includes lint-types lint-tidy

lint-format:
	clang-format --dry-run -Werror $(FORMATTED)

lint-shell:
	shellcheck -x $(SCRIPTS)

lint-includes:
	tests/check-includes.sh

lint-types:
	for compiler in gcc clang; do \
		$$compiler $(LANGUAGE) $(WARNINGS) -Werror -isystem "$(CUDA_INCLUDE)" -fsyntax-only $(C_FILES) || exit; \
	done

lint-tidy:
	printf '%s\n' $(C_FILES) | xargs -P "$$(nproc)" -I{} clang-tidy --quiet {} -- $(LANGUAGE) -isystem "$(CUDA_INCLUDE)"

# The shell reads the destination from the environment, so that it may hold any character.
install uninstall: export ROOT = $(DESTDIR)$(PREFIX)

install: $(PROGRAM)
	./install.sh --copy "$(PROGRAM)" "$$ROOT"

uninstall:
	./install.sh --remove "$$ROOT"

include packaging/packages.mk

clean:
	rm -rf $(BUILD) dist $(PROGRAM)
