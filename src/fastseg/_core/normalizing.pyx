"""The owner of the character tables, and what the first stages make of a single string."""

from libc.stdint cimport uint8_t, uint16_t

from fastseg._core.strings cimport address_of, string_of, struct_at, text_of
from fastseg._core.worker cimport Worker, acquire, release
from fastseg._kernel.memory cimport reserve
from fastseg._kernel.normalizing cimport syntax
from fastseg._kernel.normalizing.markup cimport replace_markup
from fastseg._kernel.normalizing.normalize cimport Normalizer, normalize
from fastseg._kernel.normalizing.originals cimport unshifted
from fastseg._kernel.recognizing.disguises cimport next_address
from fastseg._kernel.recognizing.scanning cimport Scan
from fastseg._kernel.text cimport classes
from fastseg._kernel.text.characters cimport PLANE, WIDE, Char, is_chinese_punctuation
from fastseg._kernel.text.classes cimport IRREGULAR, TRADITIONAL, Mapping, Row
from fastseg._kernel.text.encoding cimport INVALID, Text, decode
from fastseg._kernel.workspace cimport Shifts, Span, chars_of

from fastseg._core.sections import map_sections

NARROW_PUNCTUATION = {c + WIDE: c for c in range(128) if is_chinese_punctuation(c + WIDE)}

# For the tool that compiles the tables.
MAPPING_WIDTH = classes.MAPPING_WIDTH
MAX_MARKUP_NAME, NAME_BASE, NOTHING = syntax.MAX_MARKUP_NAME, syntax.NAME_BASE, syntax.NOTHING
CLASSES = {
    "OTHER": classes.OTHER, "ALPHABETIC": classes.ALPHABETIC, "KATAKANA": classes.KATAKANA,
    "HIRAGANA": classes.HIRAGANA, "UNSPACED": classes.UNSPACED, "MARK": classes.MARK,
    "PICTOGRAPH": classes.PICTOGRAPH, "INVISIBLE": classes.INVISIBLE, "TRADITIONAL": TRADITIONAL,
    "IRREGULAR": IRREGULAR, "COMBINES": classes.COMBINES, "NOTABLE": classes.NOTABLE,
    "AMBIGUOUS": classes.AMBIGUOUS,
}


cdef Mapping mapping_at(view):
    return Mapping(<const Row*>address_of(view), len(view) // sizeof(Row))


cdef class CharacterTables:
    cdef Tables native
    cdef list sections

    def __cinit__(self):
        self.sections = map_sections("characters.bin")
        by_code, orders, simplified, *mappings = self.sections
        self.native.classes = <const uint8_t*>struct_at(by_code, INVALID)
        self.native.orders = <const uint8_t*>struct_at(orders, INVALID)
        self.native.simplified = <const uint16_t*>struct_at(simplified, PLANE * sizeof(uint16_t))
        self.native.replacements = mapping_at(mappings[0])
        self.native.decompositions = mapping_at(mappings[1])
        self.native.compositions = mapping_at(mappings[2])
        self.native.after_neighbour = mapping_at(mappings[3])
        self.native.before_neighbour = mapping_at(mappings[4])
        self.native.tags = mapping_at(mappings[5])
        self.native.flag_attributes = mapping_at(mappings[6])
        self.native.references = mapping_at(mappings[7])


cdef list mapped = []  # never emptied, even if two threads both fill it


cdef const Tables* character_tables() except NULL:
    if not mapped:
        mapped.append(CharacterTables())
    return &(<CharacterTables>mapped[0]).native


cdef Scan scan_of(Worker worker, string) except *:
    cdef Text text = text_of(string)
    cdef Char* chars = <Char*>reserve(&worker.work.typed, text.length, sizeof(Char))
    return Scan(character_tables(), chars, 0, decode(text, chars))


cdef str folded(string, uint8_t folds):
    cdef Normalizer normalizer = Normalizer(character_tables(), folds, False, False)
    cdef Worker worker = acquire()
    cdef Scan scan = scan_of(worker, string)
    cdef size_t length = normalize(&normalizer, &worker.work, scan.chars, scan.end)
    cdef str result = string_of(chars_of(&worker.work), length)
    release(worker)
    return result


def fold(text):
    """The text as `split="words"` cuts it: in NFC, half width and simplified characters."""
    return folded(text, IRREGULAR | TRADITIONAL)


def fold_listed(word):
    """A word of a list, as it is matched with such text: its Chinese punctuation is folded too."""
    return folded(word, IRREGULAR | TRADITIONAL).translate(NARROW_PUNCTUATION)


def fold_script(text):
    return folded(text, TRADITIONAL)


def fold_forms(text):
    return folded(text, IRREGULAR)


def read_markup(text):
    """The text with its tags and escapes replaced, as `split="words"` first does."""
    return without_markup(text, 0, 0)[0]


def without_markup(text, size_t start, size_t end):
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
