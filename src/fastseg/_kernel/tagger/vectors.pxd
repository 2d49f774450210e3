"""Adding sixteen small weights to their scores at once, with SSE2 or NEON where there is one."""

from libc.stdint cimport int8_t, int16_t


cdef extern from * nogil:
    """
    #include <stdint.h>
    #if defined(__SSE2__) || defined(_M_X64)
      #include <emmintrin.h>
    #elif defined(__aarch64__) || defined(_M_ARM64)
      #include <arm_neon.h>
    #endif

    static CYTHON_INLINE void fastseg_add_16_if(int16_t* scores, const int8_t* weights, int yes) {
        int8_t mask = (int8_t)-yes;  /* all ones or all zeros, since a branch is hard to predict */
    #if defined(__SSE2__) || defined(_M_X64)
        __m128i row = _mm_loadu_si128((const __m128i*)weights);
        __m128i bytes = _mm_and_si128(row, _mm_set1_epi8(mask));
        __m128i low = _mm_srai_epi16(_mm_unpacklo_epi8(bytes, bytes), 8);
        __m128i high = _mm_srai_epi16(_mm_unpackhi_epi8(bytes, bytes), 8);
        __m128i* vectors = (__m128i*)scores;
        _mm_storeu_si128(vectors, _mm_add_epi16(_mm_loadu_si128(vectors), low));
        _mm_storeu_si128(vectors + 1, _mm_add_epi16(_mm_loadu_si128(vectors + 1), high));
    #elif defined(__aarch64__) || defined(_M_ARM64)
        int8x16_t bytes = vandq_s8(vld1q_s8(weights), vdupq_n_s8(mask));
        vst1q_s16(scores, vaddw_s8(vld1q_s16(scores), vget_low_s8(bytes)));
        vst1q_s16(scores + 8, vaddw_high_s8(vld1q_s16(scores + 8), bytes));
    #else
        for (int k = 0; k < 16; k++) scores[k] += weights[k] & mask;
    #endif
    }
    """
    # `yes` is 1 or 0.
    void add_sixteen_if "fastseg_add_16_if" (int16_t* scores, const int8_t* weights, bint yes)
