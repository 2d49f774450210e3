"""Tokens as counts, with no Python object on the way."""

cimport cython
from libc.stdint cimport int64_t
from libc.stdlib cimport free

from fastseg._core.counting.counter cimport Counter
from fastseg._core.pipeline.recipe cimport Cursor, Recipe
from fastseg._core.pipeline.rows cimport Rows
from fastseg._core.worker cimport Worker, dismiss, hire
from fastseg._kernel.counting.documents cimport add_document_tokens, next_stamp, remove_stamps
from fastseg._kernel.counting.table cimport Table, add_tokens
from fastseg._kernel.memory cimport resize
from fastseg._kernel.workspace cimport Workspace, chars_of, rewind, tokens_of, tokens_through

from fastseg._core.counting.counter import TextCounter


cdef struct Group:
    Table* table
    int64_t documents  # the texts so far that aren't missing
    int64_t stamp  # of the last of them, when documents are counted


cdef int count_words(Recipe recipe, Cursor cursor, Workspace* work, Group** groups) except -1 nogil:
    """Counts each of the cursor's texts into the group of the same index."""
    cdef Group** group
    cdef size_t first, last, i
    while cursor.row < cursor.count:
        group, first = groups + cursor.row, 0
        rewind(work)
        recipe.advance(work, &cursor)
        for i in range(work.text_count):
            if i + 1 == work.text_count or group[i + 1] != group[i]:
                last = tokens_through(work, i)
                add_tokens(group[i].table, chars_of(work), tokens_of(work) + first, last - first)
                first = last
    return 0


cdef int count_documents(
    Recipe recipe, Cursor cursor, Workspace* work, Group** groups
) except -1 nogil:
    """As `count_words`, but a word counts once in each text."""
    cdef Group* group
    cdef size_t begun = 0, row, first, last, i
    while cursor.row < cursor.count:
        row, first = cursor.row, 0
        rewind(work)
        recipe.advance(work, &cursor)
        for i in range(work.text_count):
            group, last = groups[row + i], tokens_through(work, i)
            if row + i == begun:  # or else this window goes on with a long text
                group.stamp = next_stamp(group.table, group.stamp)
                begun += 1
            add_document_tokens(
                group.table, group.stamp, chars_of(work), tokens_of(work) + first, last - first
            )
            first = last
    return 0


@cython.final
cdef class GroupOwner:
    cdef Counter counter
    cdef Group group

    def __cinit__(self):
        self.counter = TextCounter()
        self.group.table = &self.counter.table


@cython.final
cdef class Tally:
    """One thread's counts for each label. With `per_document`, give it only whole texts."""

    cdef Recipe recipe
    cdef bint per_document
    cdef dict owners

    def __cinit__(self, Recipe recipe not None, bint per_document):
        self.recipe, self.per_document, self.owners = recipe, per_document, {}

    cdef Group* group_for(self, label) except NULL:
        cdef GroupOwner owner = self.owners.get(label)
        if owner is None:
            owner = self.owners[label] = GroupOwner()
        return &owner.group

    def count(self, Rows rows not None):
        """Counts each row under its label, or under None."""
        cdef Worker worker = hire()
        cdef Group** groups = <Group**>resize(NULL, rows.size, sizeof(Group*))
        cdef size_t row
        try:
            for row in range(rows.size):
                if rows.labels is not None:
                    groups[row] = self.group_for(rows.labels[row])
                else:
                    groups[row] = groups[0] if row else self.group_for(None)
                groups[row].documents += rows.texts[row].data != NULL and not rows.unfinished
            with nogil:
                if self.per_document:
                    count_documents(self.recipe, rows.cursor(), &worker.work, groups)
                else:
                    count_words(self.recipe, rows.cursor(), &worker.work, groups)
        finally:
            free(groups)
        dismiss(worker)

    def drain(self):
        """Hands over each label and its TextCounter."""
        cdef GroupOwner owner
        while self.owners:
            label, owner = self.owners.popitem()
            if self.per_document:
                remove_stamps(owner.group.table)
            counter = <object>owner.counter
            counter.documents, counter.per_document = owner.group.documents, self.per_document
            yield label, counter
