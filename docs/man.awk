# Turns one of the manual's Markdown pages into a man page, on any POSIX awk.
# Usage: awk -v section=1 -v name='NAME - summary' -f man.awk PAGE.md

function replace_all(text, from, to,    at, done) {
    for (done = ""; (at = index(text, from)) > 0; text = substr(text, at + length(from)))
        done = done substr(text, 1, at - 1) to
    return done text
}

function literal(text) {
    return "\\&" replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq")
}

# Code is bold, emphasis is dropped, and a link is its text.
function prose(text,    parts, count, i, done) {
    count = split(text, parts, "`")
    for (i = 1; i <= count; i++) {
        if (i % 2)
            gsub(/\]\([^)]*\)|[[*]/, "", parts[i])
        done = done (i % 2 ? "\\&" parts[i] : "\\fB" literal(parts[i]) "\\fR")
    }
    return done
}

function enter(wanted) {
    if (block == "code" && wanted != "code")
        print ".fi\n.RE"
    if (wanted == "code" && block != "code")
        print ".PP\n.RS 4\n.nf"
    if (wanted == "text" && block == "")
        print ".PP"
    block = wanted
}

# A table's row is a term and its meaning. Any further column is named by its heading.
function row(line,    cells, count, i) {
    count = split(replace_all(substr(line, 2), "\\|", "\001"), cells, / *\| */) - 1
    sub(/^ /, "", cells[1])
    if (block != "table") {
        for (i = 1; i <= count; i++)
            headings[i] = cells[i]
        enter("table")
    } else if (cells[1] != "---") {
        print ".TP\n" prose(cells[1])
        for (i = 2; i <= count; i++)
            if (cells[i] != "")
                print (i > 2 ? "(" headings[i] ": " prose(cells[i]) ")" : prose(replace_all(cells[i], "\001", "|")))
    }
}

BEGIN { print ".TH NVCC-GUARD " section " \"\" nvcc-guard\n.nh\n.ad l\n.SH NAME\n" replace_all(name, " - ", " \\- ") }
/^```/ { fenced = !fenced; enter(fenced ? "code" : ""); next }
fenced || /^    / { enter("code"); print literal(fenced ? $0 : substr($0, 5)); next }
/^$/ { enter(""); next }
/^# / { print ".SH DESCRIPTION"; next }
/^## / { print ".SH " toupper(substr($0, 4)); next }
/^### / { print ".SS " substr($0, 5); next }
/^\|/ { row($0); next }
/^- / { enter("item"); print ".IP \\(bu 2\n" prose(substr($0, 3)); next }
{ enter("text"); sub(/^ +/, ""); print prose($0) }
END { enter(""); print ".SH SEE ALSO\n.BR nvcc-guard (" (section == 1 ? 5 : 1) ")" }
