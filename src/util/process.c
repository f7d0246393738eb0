#include "util/process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/clock.h"
#include "util/file.h"
#include "util/map.h"
#include "util/path.h"
#include "util/signals.h"

enum {
    GATHER_MS = 40,
    BACKLOG_BYTES = 2048,
    POLL_MS = 10,
    POLLS_BEFORE_SIGKILL = 30,
    POLLS_BEFORE_GIVING_UP = 200,
    PROC_FILE_BYTES = 4096
};

static char **argument_vector(Arena *arena, Strings arguments) {
    char **vector = NEW(arena, char *, arguments.count + 1);
    for (size_t i = 0; i < arguments.count; i++)
        vector[i] = string_copy(arena, arguments.items[i]);
    return vector;
}

const char *variables_get(const Variables *variables, const char *name) {
    for (size_t i = variables->count; i--;)
        if (string_equals(variables->items[i].name, name))
            return variables->items[i].value;
    return getenv(name);
}

static char **environment_vector(Arena *arena, Variables changes) {
    Strings entries = {0};
    Map changed = {.arena = arena};
    for (size_t i = changes.count; i--;)
        if (map_add(&changed, changes.items[i].name) && changes.items[i].value)
            PUSH(arena, &entries,
                 string_printf(arena, "%s=%s", changes.items[i].name, changes.items[i].value));
    for (char **entry = environ; *entry; entry++)
        if (!map_get(&changed, string_slice(arena, *entry, strcspn(*entry, "="))))
            PUSH(arena, &entries, *entry);
    return argument_vector(arena, entries);
}

// libc would search the guard's PATH, not the child's.
static const char *program_of(Arena *arena, const Command *command) {
    const char *name = command->arguments.items[0];
    const Strings found = programs_on_path(arena, variables_get(&command->environment, "PATH"), name);
    return found.count && !strchr(name, '/') ? found.items[0] : name;
}

static bool open_channel(bool terminal, int ends[2]) {
    struct termios modes;
    struct winsize size = {0};
    if (terminal && tcgetattr(STDERR_FILENO, &modes) == 0) {
        ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
        // The real terminal adds the carriage returns.
        modes.c_oflag &= ~(tcflag_t)OPOST;
        if (openpty(&ends[0], &ends[1], NULL, &modes, &size) == 0)
            return fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
    }
    return pipe2(ends, O_CLOEXEC) == 0;
}

static int spawn(Arena *arena, const Process *process, int output, pid_t *pid) {
    const Command *command = &process->command;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    if (process->detached) {
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    }
    const int cause = posix_spawnp(pid, program_of(arena, command), &actions, NULL,
                                   argument_vector(arena, command->arguments),
                                   environment_vector(arena, command->environment));
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static void signal_children(int number) {
    DIR *processes = opendir("/proc");
    if (!processes)
        return;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        const pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        siginfo_t state;
        // Only the guard's own children can be waited for.
        if (pid > 0 && waitid(P_PID, (id_t)pid, &state, WEXITED | WNOHANG | WNOWAIT) == 0)
            kill(pid, number);
    }
    closedir(processes);
}

// A compiler may ignore SIGINT and keep SIGTERM to itself. A process group of its own would hide it from
// Ctrl-Z and from a kill of the whole build, so the guard adopts its orphans instead, a generation at a time.
static void end_descendants(pid_t child) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    kill(child, SIGTERM);
    for (int32_t polls = 0; polls < POLLS_BEFORE_GIVING_UP; polls++) {
        pid_t reaped;
        while ((reaped = waitpid(-1, NULL, WNOHANG)) > 0) {
        }
        if (reaped < 0)
            return;
        signal_children(polls < POLLS_BEFORE_SIGKILL ? SIGTERM : SIGKILL);
        poll(NULL, 0, POLL_MS);
    }
}

// Passes on what can be read, until a read gives less than `enough`. Returns how much, or -1 at the end of
// the stream.
static ssize_t forward(const Process *process, int source, ssize_t enough) {
    uint8_t chunk[1 << 16];
    ssize_t count = enough;
    ssize_t total = 0;
    while (!signals_received() && count >= enough && (count = read(source, chunk, sizeof chunk)) > 0) {
        process->on_output(process->context, (Bytes){chunk, (size_t)count});
        total += count;
    }
    return count > 0 || (count < 0 && errno == EAGAIN) ? total : -1;
}

// It waits for the child, not for the end of its stream, which a daemon (sccache's) may hold open for good.
// False if the deadline passed.
static bool attend(const Process *process, pid_t pid, int source, ProcessEnd *end) {
    struct pollfd watched[] = {{.fd = signals_wakeup_descriptor(), .events = POLLIN},
                               {.fd = source, .events = POLLIN},
                               {.fd = process->side_work ? process->side_descriptor : -1, .events = POLLIN}};
    const int64_t allowed_ms = process->command.deadline_seconds * INT64_C(1000);
    const int64_t start_ms = clock_ms();
    bool is_late = false;
    int status = 0;
    while (!signals_received() && waitpid(pid, &status, WNOHANG) == 0) {
        if ((is_late = allowed_ms && clock_ms() - start_ms > allowed_ms))
            break;
        poll(watched, COUNT_OF(watched), 1000);
        char wakeups[64];
        bool is_woken = false;
        while (read(watched[0].fd, wakeups, sizeof wakeups) > 0)
            is_woken = true;
        const ssize_t forwarded = watched[1].fd < 0 ? 0 : forward(process, source, BACKLOG_BYTES);
        if (forwarded < 0)
            watched[1].fd = -1;
        // A child may write a word at a time. Letting them gather saves waking for each. One that writes more
        // would fill the pipe, and wait.
        if (process->side_work && watched[2].revents)
            process->side_work(process->side_context);
        else if (forwarded > 0 && forwarded < BACKLOG_BYTES && !is_woken)
            poll(watched, 1, GATHER_MS);
    }
    forward(process, source, 1);
    if (signals_received() || is_late)
        end_descendants(pid);
    end->signal = signals_received() ? signals_received() : WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    end->status = end->signal ? 128 + end->signal : WEXITSTATUS(status);
    return !is_late;
}

bool process_run(Arena *arena, const Process *process, ProcessEnd *end, Error *error) {
    const char *program = process->command.arguments.items[0];
    int ends[2];
    signals_defer();
    if (signals_received())
        return FAIL(error, "interrupted");
    if (!open_channel(process->terminal, ends))
        return FAIL(error, "cannot run %s: %s", program, strerror(errno));
    pid_t pid = 0;
    const int cause = spawn(arena, process, ends[1], &pid);
    close(ends[1]);
    *end = (ProcessEnd){.pid = pid};
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    const bool is_late = cause == 0 && !attend(process, pid, ends[0], end);
    close(ends[0]);
    if (is_late)
        return FAIL(error, "%s did not finish within the limit of %d s", path_name(program),
                    process->command.deadline_seconds);
    return cause == 0 || FAIL(error, "cannot run %s: %s", program, strerror(cause));
}

static void collect(void *text, Bytes chunk) {
    text_add_bytes(text, (const char *)chunk.data, chunk.size);
}

bool process_capture(Arena *arena, Command command, Text *output, Error *error) {
    const Process process = {.command = command, .on_output = collect, .context = output, .detached = true};
    ProcessEnd end;
    if (!process_run(arena, &process, &end, error))
        return false;
    return end.status == 0 ||
           FAIL(error, "%s failed with status %d", path_name(command.arguments.items[0]), end.status);
}

bool process_replace(Arena *arena, Command command, Error *error) {
    execvpe(program_of(arena, &command), argument_vector(arena, command.arguments),
            environment_vector(arena, command.environment));
    return FAIL(error, "cannot run %s: %s", command.arguments.items[0], strerror(errno));
}

const char *process_parent_name(Arena *arena) {
    Bytes name;
    Error ignored;
    if (!file_read(arena, string_printf(arena, "/proc/%d/comm", (int)getppid()), PROC_FILE_BYTES, &name,
                   &ignored))
        return "";
    return string_slice(arena, (const char *)name.data, strcspn((const char *)name.data, "\n"));
}
