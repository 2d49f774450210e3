from fastseg._kernel.text.classes cimport Tables


cdef const Tables* character_tables() except NULL
