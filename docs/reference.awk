# Shows Doxygen a header as its user sees it. Each line keeps its number, so that warnings point at the source.

function set_topic(topic, headers,    names, i) {
    for (i = split(headers, names); i > 0; --i) topic_of[names[i]] = topic
}

function end_section(    text) {
    text = in_section ? "/** @} */ " : ""
    in_section = 0
    return text
}

BEGIN {
    set_topic("world", "world body_readings body_view mass_view link_view joint_view collider_view clock ranges")
    set_topic("model", "blueprint definitions events joints material reports")
    set_topic("shapes", "builders outlines vector_art")
    set_topic("edit", "cutting edits")
    set_topic("terrain", "terrain")
    set_topic("liquid", "liquid liquid_surface pool shape_ref")
    set_topic("saving", "determinism saving")
    set_topic("query", "queries")
    set_topic("render", "curve debug_draw point_buffer skins vertex_map")
    set_topic("math", "angle fixed geometry scalar vec2")
}

FNR == 1 {
    name = FILENAME
    gsub(/^.*\/|\.hpp$/, "", name)
    topic = FILENAME ~ /integrators\// ? "integrators" : name in topic_of ? topic_of[name] : "core"
}

# The reading part of a body's view is a class in `detail`.
FILENAME ~ /body_(readings|view)\.hpp$/ {
    sub(/namespace pliant::detail/, "namespace pliant")
    sub(/, (bool )?Writable>/, ">")
    sub(/^ *(using (detail::)?Body[A-Za-z]+<|BodyReadings\().*/, "")
    sub(/The part of a body's view that [^.]*\./, "@details")
    sub(/ (It also offers all that|What it offers) is in .*/, "")
    sub(/^class BodyReadings /, "class BasicConstBodyView ")
    sub(/^using BasicConstBodyView = .*/, "class BasicConstBodyView {};")
    sub(/^class BasicBodyView : .*/, "class BasicBodyView : public BasicConstBodyView<T> {")
}

# Hidden are the rest of `detail`, members that aren't public, constructors that only the library can call, and macros.
!hidden_until && /^namespace (pliant::)?detail/ { hidden_until = "^}  // namespace " $2 "$" }
!hidden_until && /^    (\/\/\/ Made by the world|[A-Z][A-Za-z]*\((const )?detail::)/ { hidden_until = "[{][}]$" }
!hidden_until && /^#define/ { hidden_until = "[^\\\\]$" }
!hidden_until && /^(protected|private):/ { hidden_until = "^};" }
hidden_until {
    ends_class = hidden_until == "^};" && /^};/
    if ($0 ~ hidden_until) hidden_until = ""
    if (!ends_class) $0 = ""
}

# A range's own type is not promised, so show what it holds.
{
    sub(/(detail::)?Computed<(detail::)?(MassVelocities|ColliderPoints|ParticlePoints|ParticleVelocities)<T>>/, "Range<Vec>")
    sub(/detail::Computed<detail::ParticleColors<T>>/, "Range<Rgba>")
    sub(/Computed<BodyTriangles<T>>/, "Range<std::array<MassIndex, 3>>")
    sub(/BodyContacts<T>/, "Range<BasicContact<T>>")
    sub(/BodySprings<T>/, "Range<BasicSpringState<T>>")
    sub(/detail::Keys</, "Range<")
}

{
    gsub(/detail::TeamSpan<T>/, "std::span<Vec>")
    if (/^using .* = detail::/) sub(/detail::[^;]*/, "unspecified")
    gsub(/detail::/, "")
    sub(/^ *using Vec = .*/, "")
    sub(/ : IeeeTraits<.*> /, " ")
    sub(/ = ScalarOfPoints<Points>/, "")
    sub(/^ *requires WritablePoint<.*/, "")
    sub(/WritablePoint Point/, "class Point")
    sub(/<ForeignPoint P>/, "<class P>")
    sub(/<Number T>/, "<Scalar T>")
    while (match($0, /[^A-Za-z_]Vec[^A-Za-z0-9_]/)) $0 = substr($0, 1, RSTART) "BasicVec2<T>" substr($0, RSTART + 4)
}

# A plain comment outside a class is added to each function below it if it speaks of "these", and else to the topic.
!/^\/\/ / { in_note = "" }
previous == "" && /^\/\/ / && name !~ /^(inline|implementation|pliant|thread_pool)$/ {
    in_note = /^\/\/ (These|Each of these) / ? "functions" : "topic"
    shared_note = ""
    if (in_note == "topic") topic_notes = topic_notes "\n"
}
in_note == "topic" {
    gsub(/</, "\\<")
    topic_notes = topic_notes substr($0, 3) "\n"
}
in_note == "functions" { shared_note = shared_note substr($0, 3) }
shared_note != "" && /^template / { $0 = "/** @note" shared_note " */ " $0 }
END { if (topic_notes != "") print "/** @addtogroup " topic topic_notes "*/" }

# Each header belongs to a topic.
/^namespace pliant [{]/ { $0 = $0 " /** @addtogroup " topic " */ /** @{ */" }
/^}  \/\/ namespace pliant$/ { $0 = "/** @} */ }" }

# A plain comment between the members of a class starts a section, whose title is its first sentence.
in_heading && !sub(/^    \/\//, "") {
    $0 = "*/ /** @{ */" $0
    in_heading = 0
}
in_class && previous == "" && sub(/^    \/\/ /, "") {
    gsub(/`/, "")
    sub(/\. |\.$/, "\\ilinebr ")
    $0 = end_section() "/** @name " $0
    in_section = in_heading = 1
}
/^(class|struct) .*[{]$/ { in_class = 1 }
/^};/ {
    $0 = end_section() $0
    in_class = 0
}

/^using [A-Za-z0-9]+ = Basic[A-Za-z0-9]+<float>;$/ && previous !~ /^\/\/\// {
    $0 = $0 "  ///< " substr($4, 1, index($4, "<") - 1) " in float."
}

{
    print
    previous = $0
}
