#include "compile/watchdog.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

// It holds none of the build's streams, and leaves the process group that a job's timeout kills.
_Noreturn static void stand_by(Outputs *outputs, const int ends[2]) {
    setsid();
    close(STDIN_FILENO);
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    for (size_t turn = 0; turn < 2; turn++) {
        char byte;
        while (read(ends[turn], &byte, 1) > 0) {
        }
        for (size_t i = 0; i < outputs->count; i++)
            output_hold(&outputs->items[i]);
    }
    _exit(0);
}

Watchdog watchdog_start(Outputs *outputs) {
    int guard[2] = {-1, -1};
    int compile[2] = {-1, -1};
    const pid_t pid = pipe2(guard, O_CLOEXEC) == 0 && pipe(compile) == 0 ? fork() : -1;
    if (pid == 0) {
        close(guard[1]);
        close(compile[1]);
        stand_by(outputs, (const int[]){guard[0], compile[0]});
    }
    close(guard[0]);
    close(compile[0]);
    return (Watchdog){pid > 0 ? pid : 0, guard[1], compile[1]};
}

void watchdog_dismiss(Watchdog watchdog) {
    // After a signal it has already been ended with the guard's other children.
    if (watchdog.pid && waitpid(watchdog.pid, NULL, WNOHANG) == 0 && kill(watchdog.pid, SIGKILL) == 0)
        waitpid(watchdog.pid, NULL, 0);
    close(watchdog.guard_end);
    close(watchdog.compile_end);
}
