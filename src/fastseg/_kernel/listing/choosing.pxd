"""Of matches that overlap, the leftmost comes out whole, and then the longest.

Each becomes a segment, and the route is corrected so that none of its words reaches into one.
"""

from libc.stdint cimport int32_t, uint32_t

from fastseg._kernel.dictionary.lookup cimport Dictionary
from fastseg._kernel.dictionary.trie cimport GAP
from fastseg._kernel.listing.matches cimport Listing
from fastseg._kernel.route.route cimport walk_route
from fastseg._kernel.text.characters cimport Char, in_block
from fastseg._kernel.workspace cimport (
    KEEP_WORD,
    PLAIN,
    Match,
    Segment,
    Workspace,
    add_segment,
    chars_of,
    matches_of,
    segments_of,
)


cdef struct Routing:
    const Dictionary* dictionary  # NULL if the segmenter takes no route
    uint32_t block
    size_t origin  # the first character that was routed


cdef inline int add_listed_segments(
    const Listing* listing, const Routing* routing, Workspace* work
) except -1 nogil:
    cdef const Segment* old = segments_of(work)
    cdef const Match* match = matches_of(work)
    cdef const Match* last = match + work.match_count
    cdef size_t count = work.segment_count, covered = 0, index
    cdef bint was_on_route = True, is_on_route
    cdef Segment segment
    work.segments, work.spare_segments, work.segment_count = work.spare_segments, work.segments, 0
    for index in range(count):
        segment = old[index]
        while match < last and match.start < segment.end:
            if match.start >= covered and is_wanted(listing, match[0]):
                is_on_route = match.is_on_route and (
                    was_on_route or has_gap(routing, work, covered, match.start)
                )
                add_piece(routing, work, segment, covered, match.start, is_on_route)
                add_segment(work, match.start, match.end, KEEP_WORD)
                covered, was_on_route = match.end, match.is_on_route
            match += 1
        if covered <= segment.start:
            add_segment(work, segment.start, segment.end, segment.kind)
        elif segment.kind == PLAIN:  # the steps from any position are already the best from there
            add_segment(work, covered, segment.end, PLAIN)
        else:
            add_piece(routing, work, segment, covered, segment.end, False)
    return 0


cdef inline bint is_wanted(const Listing* listing, Match match) noexcept nogil:
    if match.is_part and not listing.keeps_parts:
        return False
    return listing.is_wanted == NULL or listing.is_wanted[match.word]


cdef inline bint has_gap(
    const Routing* routing, const Workspace* work, size_t start, size_t end
) noexcept nogil:
    """Every route meets again at one."""
    while start < end and (<Char*>work.codes.items)[start - routing.origin] != GAP:
        start += 1
    return start < end


cdef inline int add_piece(
    const Routing* routing, Workspace* work, Segment segment, size_t start, size_t end,
    bint is_on_route,
) except -1 nogil:
    """What matches leave of a segment is plain. With `is_on_route`, its steps lead to `end`."""
    start = max(start, segment.start)
    if start >= end or routing.dictionary == NULL:
        pass
    elif is_on_route and segment.kind == PLAIN:
        end_run(<int32_t*>work.steps.items, start - routing.origin, end - routing.origin)
    else:
        route_again(routing, work, start, end, segment.kind != PLAIN)
    return add_segment(work, start, end, PLAIN)


cdef inline void end_run(int32_t* steps, size_t start, size_t end) noexcept nogil:
    """Stops at `end` a run of single characters that goes past it."""
    cdef size_t i = end
    while i > start and <Py_ssize_t>(i - 1) - steps[i - 1] > <Py_ssize_t>end:
        i -= 1
        steps[i] = -<int32_t>(end - i)


cdef inline void route_again(
    const Routing* routing, Workspace* work, size_t start, size_t end, bint was_masked
) noexcept nogil:
    """Routes the piece's last block as if it ended the text; or all of a piece that was masked."""
    cdef const Char* chars = chars_of(work) + routing.origin
    cdef Char* codes = <Char*>work.codes.items
    cdef double* scores = <double*>work.scores.items
    cdef int32_t* steps = <int32_t*>work.steps.items
    start, end = start - routing.origin, end - routing.origin
    cdef size_t first = end
    while first > start and (was_masked or codes[first - 1] != GAP):
        first -= 1
        codes[first] = chars[first] if in_block(chars[first], routing.block) else GAP
    cdef (Char, double, int32_t) after = (codes[end], scores[end], steps[end])
    codes[end], scores[end], steps[end] = GAP, 0, 1
    walk_route(routing.dictionary, codes + first, end - first, scores + first, steps + first)
    codes[end], scores[end], steps[end] = after
