// Calls the cases. Each line of stdin is a case's index, its arguments, what comes from out of sight, whether
// it starts a process, and a GPU's facts. The output has each entry's launches and then its ending, and "end"
// after each call. What static objects launch comes before the first "end" and after the last.
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <initializer_list>
#include <vector>

#include <sys/wait.h>
#include <unistd.h>

#include "runtime.h"
#include "unseen.h"

namespace {
enum { ARGUMENTS = 4 };
enum Ending { RETURNED, STOPPED, UNDEFINED };

struct Call {
    int64_t index, arguments[ARGUMENTS], unseen, spread = 1, is_first, facts[FACTS];
} call = {};
uint32_t noise;
sigjmp_buf ending;
int *remembered;

void on_trap(int) {
    siglongjmp(ending, UNDEFINED);
}

Ending ending_of(void (*entry)(const int64_t *), const int64_t *arguments) {
    switch (sigsetjmp(ending, 1)) {
    case STOPPED:
        return STOPPED;
    case UNDEFINED:
        return UNDEFINED;
    }
    try {
        entry(arguments);
    } catch (...) {
        return STOPPED;
    }
    return RETURNED;
}

bool read_numbers(int64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (scanf("%jd", &numbers[i]) != 1)
            return false;
    return true;
}

bool read_call(Call *next) {
    return read_numbers(&next->index, 1) && read_numbers(next->arguments, ARGUMENTS) &&
           read_numbers(&next->unseen, 1) && read_numbers(&next->spread, 1) &&
           read_numbers(&next->is_first, 1) && read_numbers(next->facts, FACTS);
}

// Opt-ins and statics last from one of these calls to the next, and no longer.
bool run_process(const Call *first, const Call *end) {
    int status = 1;
    fflush(stdout);
    if (fork())
        return wait(&status) > 0 && !status;
    for (; first < end; first++) {
        call = *first;
        noise = call.unseen + call.arguments[0];
        mapped = setting();
        runtime_start(call.facts);
        call_case(call.index, call.arguments);
        puts("end");
    }
    fflush(stdout);
    _exit(0);
}

// It runs after the static objects' destructors.
__attribute__((destructor)) void finish() {
    runtime_print();
}
} // namespace

volatile int mapped;

int setting() {
    noise = noise * 1664525 + 1013904223;
    return call.unseen + ((noise >> 8) % call.spread >> (noise >> 31) * 12);
}

int outside(int) {
    return setting();
}
void remember(int *variable) {
    remembered = variable;
}
void alter_remembered() {
    *remembered = setting();
}
void call_back(void (*function)(int *), int *variable) {
    function(variable);
}

void throw_if_odd(int value) {
    if (value & 1)
        throw value;
}

extern "C" void __assert_fail(const char *, const char *, unsigned, const char *) {
    siglongjmp(ending, STOPPED);
}

void enter(void (*entry)(const int64_t *), const int64_t *arguments) {
    static const char *const names[] = {"returned", "stopped", "undefined"};
    const Ending how = ending_of(entry, arguments);
    runtime_print();
    puts(names[how]);
}

int main() {
    for (const int trap : {SIGILL, SIGTRAP, SIGFPE})
        signal(trap, on_trap);
    runtime_print();
    puts("end");
    std::vector<Call> calls;
    for (Call next; read_call(&next);)
        calls.push_back(next);
    for (size_t first = 0, end = 1; first < calls.size(); first = end++) {
        while (end < calls.size() && !calls[end].is_first)
            end++;
        if (!run_process(&calls[first], calls.data() + end))
            return 1;
    }
}
