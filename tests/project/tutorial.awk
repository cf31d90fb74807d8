# Follows the tutorial as a reader would, and writes the files as they are after each numbered step into step_N/.
#
# A block belongs to the last file that the line before it names in backquotes. A ```cpp or ```cmake block is the whole
# of that file. A ```diff block edits it, in hunks that are parted by "@@".

function fail(message) {
    print FILENAME ":" NR ": " message > "/dev/stderr"
    failed = 1
    exit 1
}

function named_file(line,    name) {
    while (match(line, /`[A-Za-z_]+\.(cpp|hpp|txt)`/)) {
        name = substr(line, RSTART + 1, RLENGTH - 2)
        line = substr(line, RSTART + RLENGTH)
    }
    return name
}

function apply_hunk(    at) {
    at = index(files[file], before)
    if (before == "" || at == 0) fail("the lines to change are not in " file)
    if (index(substr(files[file], at + 1), before)) fail("the lines to change are in " file " twice")
    files[file] = substr(files[file], 1, at - 1) after substr(files[file], at + length(before))
    before = after = ""
}

function end_step(    name, path) {
    if (step == "") return
    system("mkdir " step)
    for (name in files) {
        path = step "/" name
        printf "%s", files[name] > path
        close(path)
    }
    step = ""
}

kind != "" && /^```/ {
    if (kind == "diff") apply_hunk()
    kind = ""
    next
}
kind == "diff" && /^@@/ { apply_hunk(); next }
kind == "diff" {
    if (!/^\+/) before = before substr($0, 2) "\n"
    if (!/^-/) after = after substr($0, 2) "\n"
    next
}
kind != "" { files[file] = files[file] $0 "\n"; next }

/^```(cpp|cmake|diff)$/ {
    kind = substr($0, 4)
    file = named_file(previous)
    if (file == "" || step == "") fail("a block needs a numbered step, and its file's name in the line before it")
    if (kind != "diff") files[file] = ""
}
/^## / { end_step() }
/^## [0-9]\./ { step = "step_" substr($2, 1, 1) }
NF { previous = $0 }

END { if (!failed) end_step() }
