// Children: their environment, their PATH and their deadline.
#include "support.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "util/file.h"
#include "util/path.h"
#include "util/process.h"

static Command shell(const char *script) {
    Command command = {.arguments = string_split(arena, "/bin/sh -c", " ")};
    PUSH(arena, &command.arguments, script);
    return command;
}

static const char *output_of(Command command) {
    Text output = {.arena = arena};
    Error error;
    EXPECT(process_capture(arena, command, &output, &error), "%s", error.message);
    return text_string(&output);
}

TEST(a_child_has_its_own_environment) {
    setenv("KEPT", "kept", 1);
    setenv("CHANGED", "old", 1);
    setenv("REMOVED", "old", 1);
    Command command = shell("echo $KEPT $CHANGED ${REMOVED-gone}");
    PUSH(arena, &command.environment, (Variable){"CHANGED", "first"});
    PUSH(arena, &command.environment, (Variable){"REMOVED", NULL});
    PUSH(arena, &command.environment, (Variable){"CHANGED", "last"});
    assert_string_equal(output_of(command), "kept last gone\n");
    assert_string_equal(output_of(shell("echo $CHANGED $REMOVED")), "old old\n");
}

TEST(a_program_is_sought_on_the_childs_path) {
    Error error;
    const char *folder = folder_make_temporary(arena, &error);
    const char *program = path_join(arena, folder, "true");
    assert_true(file_write(program, bytes_of_string("#!/bin/sh\necho own\n"), &error));
    chmod(program, S_IRWXU);
    Command command = {.arguments = string_split(arena, "true", " ")};
    PUSH(arena, &command.environment, (Variable){"PATH", folder});
    const char *output = output_of(command);
    folder_remove_tree(folder);
    assert_string_equal(output, "own\n");
}

TEST(a_child_past_its_deadline_is_ended_with_all_below_it) {
    Command command = shell("trap '' TERM; sleep 600 & wait");
    Text output = {.arena = arena};
    Error error;
    command.deadline_seconds = 1;
    assert_false(process_capture(arena, command, &output, &error));
    assert_string_equal(error.message, "sh did not finish within the limit of 1 s");
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_child_has_its_own_environment),
        CASE(a_program_is_sought_on_the_childs_path),
        CASE(a_child_past_its_deadline_is_ended_with_all_below_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
