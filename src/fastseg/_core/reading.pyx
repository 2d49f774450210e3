"""What the pipeline sees in a text before it cuts, for those who show that text to a person."""

from fastseg._core.normalizing cimport character_tables
from fastseg._core.strings cimport string_of, text_of
from fastseg._core.worker cimport Worker, acquire, release
from fastseg._kernel.memory cimport reserve
from fastseg._kernel.normalizing.markup cimport replace_markup
from fastseg._kernel.normalizing.originals cimport unshifted
from fastseg._kernel.recognizing.disguises cimport next_address
from fastseg._kernel.recognizing.scanning cimport Scan
from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.text.encoding cimport Text, decode
from fastseg._kernel.workspace cimport Shifts, Span


cdef Scan scan_of(Worker worker, str string) except *:
    cdef Text text = text_of(string)
    cdef Char* chars = <Char*>reserve(&worker.work.typed, text.length, sizeof(Char))
    return Scan(character_tables(), chars, 0, decode(text, chars))


def without_markup(str text not None, size_t start, size_t end):
    """The text with its tags and escapes read, and where `text[start:end]` has gone."""
    cdef Worker worker = acquire()
    cdef Scan scan = scan_of(worker, text)
    cdef Shifts* shifts = &worker.work.markup_shifts
    shifts.count = 0
    cdef size_t length = replace_markup(scan.tables, <Char*>scan.chars, scan.end, shifts)
    cdef size_t first = 0, last
    while first < length and unshifted(shifts, first, False) < start:
        first += 1
    last = first
    while last < length and unshifted(shifts, last, False) < end:
        last += 1
    cdef str read = string_of(scan.chars, length)
    release(worker)
    return read, first, last


def address_spans(str text not None):
    """The start and end of each e-mail address that `drop="email"` leaves out."""
    cdef Worker worker = acquire()
    cdef Scan scan = scan_of(worker, text)
    cdef Span found = next_address(&scan, 0, True)
    cdef list spans = []
    while found.start < found.end:
        spans.append((found.start, found.end))
        found = next_address(&scan, found.end, True)
    release(worker)
    return spans
