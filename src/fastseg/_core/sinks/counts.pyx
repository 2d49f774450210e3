"""Tokens as counts, with no Python object on the way."""

cimport cython
from libc.stdint cimport UINT32_MAX, int64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from fastseg._core.worker cimport Worker, acquire, release
from fastseg._kernel.counting.groups cimport (
    Group,
    add_counts,
    add_numbers,
    drop_repeats,
    forget_counts,
    move_into_numbering,
    widen,
)
from fastseg._kernel.counting.numbering cimport keys_by_number, number_tokens
from fastseg._kernel.counting.table cimport Table, add, add_table
from fastseg._kernel.memory cimport reserve, reserve_zeroed
from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.text.encoding cimport Text, is_blank
from fastseg._kernel.workspace cimport Token, chars_of, tokens_of, tokens_through


cdef enum:
    LONGEST_TAGGED = 40  # `count_tagged` passes over a longer word


@cython.final
cdef class GroupOwner:
    cdef Counter counter
    cdef Group group
    cdef int64_t documents  # the texts so far that aren't missing
    cdef int64_t blank  # the rows that count for nothing

    def __cinit__(self):
        self.counter = Counter()
        self.group.table = &self.counter.table

    def __dealloc__(self):
        forget_counts(&self.group)


@cython.final
cdef class Counting:
    """One thread's counts for each label. With `per_document`, give it only whole texts.

    A `branch` counts the same rows from the same cut, as `Recipe.advance_with` allows.
    """

    def __cinit__(self, Recipe recipe not None, bint per_document, Counting branch=None):
        self.recipe, self.per_document, self.owners = recipe, per_document, {}
        self.numbering, self.branch = Counter(), branch

    def __dealloc__(self):
        free(self.groups.items)
        free(self.numbers.items)
        free(self.latest.items)
        free(self.keys)

    def count(self, Rows rows not None):
        """Counts each row under its label, or under None. Gives the labels that are new."""
        cdef Worker worker = acquire(), other_worker = acquire()
        cdef Recipe other = None
        cdef Cursor cursor = rows.cursor(), start
        new_labels = self.find_groups(rows)
        if self.branch is not None:
            self.branch.find_groups(rows)
            other = self.branch.recipe
        with nogil:
            while cursor.row < cursor.count:
                start = cursor
                self.recipe.advance_with(&worker.work, &cursor, other, &other_worker.work)
                self.count_window(&worker.work, start)
                if other is not None:
                    self.branch.count_window(&other_worker.work, start)
        release(other_worker)
        release(worker)
        return new_labels

    cdef list find_groups(self, Rows rows):
        cdef Group** groups = <Group**>reserve(&self.groups, rows.size, sizeof(Group*))
        cdef GroupOwner owner = None
        cdef list new_labels = []
        cdef Text text
        cdef size_t row
        for row in range(rows.size):
            if owner is None or rows.labels is not None:
                owner = self.owner_of(rows.labels[row] if rows.labels else None, new_labels)
            if not rows.unfinished:
                text = rows.texts[row]
                owner.documents += text.data != NULL
                owner.blank += text.data == NULL or not self.per_document and is_blank(text)
            groups[row] = &owner.group
        return new_labels

    cdef object owner_of(self, label, list new_labels):
        owner = self.owners.get(label)
        if owner is None:
            owner = self.owners[label] = GroupOwner()
            new_labels.append(label)
        return owner

    cdef int count_window(self, Workspace* work, Cursor start) except -1 nogil:
        """Counts each of the texts that were analyzed from `start` into its row's group."""
        cdef Table* words = &self.numbering.table
        cdef Group** group = <Group**>self.groups.items + start.row
        cdef Token* tokens = tokens_of(work)
        cdef uint32_t* latest = NULL
        cdef size_t first = 0, count = work.token_count, i
        cdef uint32_t* numbers = <uint32_t*>reserve(&self.numbers, count, sizeof(uint32_t))
        number_tokens(words, chars_of(work), tokens, count, numbers)
        if self.per_document:
            latest = <uint32_t*>reserve_zeroed(&self.latest, words.size, sizeof(uint32_t))
        for i in range(work.text_count):
            count = tokens_through(work, i) - first
            if self.per_document:
                if not start.offset:  # else a long text goes on
                    self.start_text()
                count = drop_repeats(latest, self.text, numbers + first, tokens + first, count)
            elif i + 1 < work.text_count and group[i + 1] == group[i]:
                continue
            widen(group[i], words.size)
            add_numbers(group[i], numbers + first, chars_of(work), tokens + first, count)
            first = tokens_through(work, i)
        return 0

    cdef void start_text(self) noexcept nogil:
        if self.text == UINT32_MAX:
            memset(self.latest.items, 0, self.latest.capacity * sizeof(uint32_t))
            self.text = 0
        self.text += 1

    def held(self):
        """About how many entries it has, a group being one, and their long words' characters."""
        cdef const Table* words = &self.numbering.table
        cdef size_t counts = 0
        cdef GroupOwner owner
        for owner in self.owners.values():
            counts += min(owner.group.filled + owner.group.table.size, words.size)
        return len(self.owners) + counts, int(<double>words.spelled * counts / max(words.size, 1))

    def finish(self):
        """Ends the counting. After this, threads may gather different labels at once."""
        cdef GroupOwner owner
        if len(self.owners) == 1:
            [owner] = self.owners.values()
            move_into_numbering(&owner.group, &self.numbering.table)
            owner.counter = self.numbering
        elif self.keys == NULL:
            self.keys = keys_by_number(&self.numbering.table)


def gather(list countings not None, label):
    """A Counter with what the finished countings have for a label. It takes that from them."""
    cdef Counting counting
    cdef GroupOwner owner, first = None
    for counting in countings:
        owner = counting.owners.pop(label, None)
        if owner is None:
            continue
        if first is None:
            first = owner
        else:
            first.documents += owner.documents
            first.blank += owner.blank
        # Letting go of the GIL would cost a small group more than the work.
        if owner.group.filled + owner.group.table.size < 1024:
            move_counts(counting, &owner.group, first.group.table)
        else:
            with nogil:
                move_counts(counting, &owner.group, first.group.table)
    first.counter.documents, first.counter.blank = first.documents, first.blank
    first.counter.per_document = counting.per_document
    return first.counter


cdef int move_counts(Counting counting, Group* group, Table* table) except -1 nogil:
    add_counts(table, group, &counting.numbering.table, counting.keys)
    if group.table != table:
        add_table(table, group.table, False)
    return 0


cdef int add_tagged(Recipe recipe, Cursor cursor, Workspace* work, Table* table) except -1 nogil:
    cdef Char key[LONGEST_TAGGED + 1]
    cdef size_t length, i
    cdef Token token
    memset(key, 0, sizeof(key))
    while cursor.row < cursor.count:
        recipe.advance(work, &cursor)
        for i in range(work.token_count):
            token = tokens_of(work)[i]
            length = token.end - token.start
            if length <= LONGEST_TAGGED:
                memcpy(key, chars_of(work) + token.start, length * sizeof(Char))
                key[length] = token.tag + 1
                add(table, key, length + 1, 1)
    return 0


def count_tagged(Recipe recipe not None, Rows rows not None):
    """A Counter for `by_word`. Each key is a word, and then a character that numbers its tag."""
    cdef Worker worker = acquire()
    cdef Counter counter = Counter()
    with nogil:
        add_tagged(recipe, rows.cursor(), &worker.work, &counter.table)
    release(worker)
    return counter


def by_word(Recipe recipe not None, Counter counter not None):
    """For each word, the count of each of its tags, commonest first."""
    cdef dict found = {}
    for key, count in zip(*counter.ranked()):
        length = len(key) - 1
        found.setdefault(key[:length], {})[recipe.tag_name(ord(key[length]) - 1)] = count
    return found
