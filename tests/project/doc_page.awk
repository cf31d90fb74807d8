# Turns the ```cpp blocks of a Markdown page into C++ files, whose errors point at the page's own lines.
#
# A block with `int main` is a whole program, and becomes program_LINE.cpp. The others go into fragments.cpp, after
# `using namespace pliant;`:
#   - #include and #define lines go to the top;
#   - a block whose code starts with `struct`, `template` or a PLIANT_ macro goes at namespace scope;
#   - the rest form one function. Each opens a scope inside the one before, so it may use or redeclare earlier names.

function start_block() {
    in_block = 1
    first_line = NR + 1
    whole = code = "#line " first_line " \"" FILENAME "\"\n"
    directives = first_code = ""
}

function add_line(line) {
    whole = whole line "\n"
    if (line ~ /^ *#(include|define)/) {
        directives = directives line "\n"
        line = ""
    }
    code = code line "\n"
    if (first_code == "" && line !~ /^ *(\/\/.*)?$/) first_code = line
}

function end_block() {
    in_block = 0
    if (whole ~ /int main *\(/) {
        printf "%s", whole > ("program_" first_line ".cpp")
        return
    }
    top = top directives
    if (first_code ~ /^ *(struct|template|PLIANT_)/) {
        declarations = declarations code
    } else {
        statements = statements "{\n" code
        closing_braces = closing_braces "}"
    }
}

in_block && /^ *```/ { end_block(); next }
in_block { add_line($0) }
/^ *```cpp/ { start_block() }

END {
    printf "%s#include <pliant/pliant.hpp>\nusing namespace pliant;\n%svoid page() {\n%s%s}\n",
        top, declarations, statements, closing_braces > "fragments.cpp"
}
