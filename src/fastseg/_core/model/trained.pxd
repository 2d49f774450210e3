from fastseg._core.pipeline.segmenters cimport Segmenter
from fastseg._kernel.model.weights cimport Weights


cdef class Trained(Segmenter):
    cdef Weights weights
    cdef readonly object data  # the file, which `weights` points into
