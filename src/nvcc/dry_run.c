#include "nvcc/dry_run.h"

#define MARK "#$ "

// `at` is just past a dollar sign.
static const char *expand_variable(const Variables *variables, const char *at, Text *word) {
    const bool braced = *at == '{';
    const size_t length = word_length(at + braced);
    if (!length) {
        text_add_char(word, '$');
        return at;
    }
    const char *value = variables_get(variables, string_slice(word->arena, at + braced, length));
    text_add(word, value ? value : "");
    at += braced + length;
    return at + (braced && *at == '}');
}

// nvcc hands each step to the shell, so its words are quoted for one.
static Strings split_command(Arena *arena, const Variables *variables, const char *at) {
    Strings words = {0};
    while (*(at += strspn(at, " \t"))) {
        Text word = {.arena = arena};
        for (char quote = 0; *at && (quote || (*at != ' ' && *at != '\t'));) {
            const char next = *at++;
            if (quote ? next == quote : next == '"' || next == '\'')
                quote = (char)(quote ? 0 : next);
            else if (next == '\\' && *at && (!quote || (quote == '"' && strchr("\"\\$`", *at))))
                text_add_char(&word, *at++);
            else if (next == '$' && quote != '\'')
                at = expand_variable(variables, at, &word);
            else
                text_add_char(&word, next);
        }
        PUSH(arena, &words, text_string(&word));
    }
    return words;
}

// A line break within quotes is part of a path.
static size_t line_length(const char *line) {
    size_t length = 0;
    for (bool is_quoted = false;
         line[length] &&
         (line[length] != '\n' || (is_quoted && !string_starts_with(line + length + 1, MARK)));
         length++) {
        is_quoted ^= line[length] == '"';
        length += line[length] == '\\' && line[length + 1] == '"';
    }
    return length;
}

DryRun dry_run_read(Arena *arena, const char *listing, Variables given) {
    DryRun plan = {.last_line = ""};

    PUSH_ALL(arena, &plan.environment, given);
    while (*listing) {
        const char *line = string_slice(arena, listing, line_length(listing));
        listing += strlen(line);
        listing += *listing == '\n';
        if (!string_skip(&line, MARK))
            continue;
        const size_t length = word_length(line);
        if (length && line[length] == '=') {
            PUSH(arena, &plan.environment, (Variable){string_slice(arena, line, length), line + length + 1});
        } else {
            PUSH(arena, &plan.steps, split_command(arena, &plan.environment, line));
            plan.last_line = line;
        }
    }
    return plan;
}
