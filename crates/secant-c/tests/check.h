// Ways to call the library that also try each argument as NULL and each buffer too short.
// They use GNU C. What they return lives until release_all().

#include <secant.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t null_calls, short_calls;

#define CHECK(condition) check(condition, #condition, __LINE__)

static void check(bool holds, const char *what, int line) {
  if (!holds) {
    fprintf(stderr, "line %d: %s\nthe latest error: %s\n", line, what, secant_error_message());
    exit(1);
  }
}

static struct { void *pointer; void (*release)(void *); } kept[4096];
static size_t kept_count;

static void *keep(void *pointer, void (*release)(void *)) {
  CHECK(kept_count < sizeof kept / sizeof *kept);
  kept[kept_count].pointer = pointer;
  kept[kept_count++].release = release;
  return pointer;
}

// The oldest goes first, which shows that no handle needs the one that it came from.
static void release_all(void) {
  for (size_t i = 0; i < kept_count; i++) kept[i].release(kept[i].pointer);
  memset(kept, 0, sizeof kept);
  kept_count = 0;
}

// Exactly this much heap, so that Valgrind sees one byte too many.
static uint8_t *room(size_t len) { return keep(malloc(len), free); }

static secant_bytes text(const char *string) {
  return (secant_bytes){memcpy(room(strlen(string)), string, strlen(string)), strlen(string)};
}

static secant_bytes hex(const char *digits) {
  size_t len = strlen(digits) / 2;
  uint8_t *data = room(len);
  for (size_t i = 0; i < len; i++) CHECK(sscanf(digits + 2 * i, "%2hhx", data + i) == 1);
  return (secant_bytes){data, len};
}

static bool same(secant_bytes a, secant_bytes b) {
  return a.len == b.len && (a.len == 0 || memcmp(a.data, b.data, a.len) == 0);
}

static bool is_text(secant_bytes bytes, const char *string) {
  return same(bytes, (secant_bytes){(const uint8_t *)string, strlen(string) + 1});
}

static bool holds(secant_bytes bytes, const char *part) {
  return memmem(bytes.data, bytes.len, part, strlen(part));
}

// Numbers have no null. Options that may be null are passed as `void *`: NULL or OPTIONS(handle).
#define OPTIONS(handle) ((void *)(handle))
#define IS_REQUIRED(x) _Generic(x, int: 0, uint32_t: 0, int64_t: 0, size_t: 0, void *: 0, default: 1)
#define NULL_FOR(x)                                                                        \
  _Generic(x, secant_bytes: (secant_bytes){NULL, 1},                                       \
           secant_exponents: (secant_exponents){NULL, 1}, secant_reader: (secant_reader){0}, \
           secant_writer: (secant_writer){0}, default: 0)
#define REFUSE(x, call) \
  if (IS_REQUIRED(x)) null_calls++, CHECK((call) == SECANT_ERROR_NULL_POINTER)

// SWEEP_n evaluates its arguments once, and calls `f` with each in turn as null.
#define SWEEP_1(f, A) __auto_type a_ = (A); REFUSE(a_, f(NULL_FOR(a_)))
#define SWEEP_2(f, A, B) __auto_type a_ = (A); __auto_type b_ = (B); \
  REFUSE(a_, f(NULL_FOR(a_), b_)); REFUSE(b_, f(a_, NULL_FOR(b_)))
#define SWEEP_3(f, A, B, C) __auto_type a_ = (A); __auto_type b_ = (B); __auto_type c_ = (C); \
  REFUSE(a_, f(NULL_FOR(a_), b_, c_)); REFUSE(b_, f(a_, NULL_FOR(b_), c_));                   \
  REFUSE(c_, f(a_, b_, NULL_FOR(c_)))
#define SWEEP_4(f, A, B, C, D) __auto_type a_ = (A); __auto_type b_ = (B);            \
  __auto_type c_ = (C); __auto_type d_ = (D);                                         \
  REFUSE(a_, f(NULL_FOR(a_), b_, c_, d_)); REFUSE(b_, f(a_, NULL_FOR(b_), c_, d_));   \
  REFUSE(c_, f(a_, b_, NULL_FOR(c_), d_)); REFUSE(d_, f(a_, b_, c_, NULL_FOR(d_)))
#define SWEEP_5(f, A, B, C, D, E) __auto_type a_ = (A); __auto_type b_ = (B);                 \
  __auto_type c_ = (C); __auto_type d_ = (D); __auto_type e_ = (E);                           \
  REFUSE(a_, f(NULL_FOR(a_), b_, c_, d_, e_)); REFUSE(b_, f(a_, NULL_FOR(b_), c_, d_, e_));   \
  REFUSE(c_, f(a_, b_, NULL_FOR(c_), d_, e_)); REFUSE(d_, f(a_, b_, c_, NULL_FOR(d_), e_));   \
  REFUSE(e_, f(a_, b_, c_, d_, NULL_FOR(e_)))
#define SWEEP_6(f, A, B, C, D, E, F) __auto_type a_ = (A); __auto_type b_ = (B);                    \
  __auto_type c_ = (C); __auto_type d_ = (D); __auto_type e_ = (E); __auto_type f_ = (F);           \
  REFUSE(a_, f(NULL_FOR(a_), b_, c_, d_, e_, f_)); REFUSE(b_, f(a_, NULL_FOR(b_), c_, d_, e_, f_)); \
  REFUSE(c_, f(a_, b_, NULL_FOR(c_), d_, e_, f_)); REFUSE(d_, f(a_, b_, c_, NULL_FOR(d_), e_, f_)); \
  REFUSE(e_, f(a_, b_, c_, d_, NULL_FOR(e_), f_)); REFUSE(f_, f(a_, b_, c_, d_, e_, NULL_FOR(f_)))
#define SEVENTH(a, b, c, d, e, f, seventh, ...) seventh
#define SWEEP(f, ...) \
  SEVENTH(__VA_ARGS__, SWEEP_6, SWEEP_5, SWEEP_4, SWEEP_3, SWEEP_2, SWEEP_1, )(f, __VA_ARGS__)
#define SWEPT(...)                                                                    \
  SEVENTH(__VA_ARGS__, (a_, b_, c_, d_, e_, f_), (a_, b_, c_, d_, e_), (a_, b_, c_, d_), \
          (a_, b_, c_), (a_, b_), (a_), )
#define APPLY(f, arguments) f arguments

// A call that has no result, and must succeed.
#define DO(f, ...)                                              \
  ({ SWEEP(secant_##f, __VA_ARGS__);                            \
     CHECK(APPLY(secant_##f, SWEPT(__VA_ARGS__)) == SECANT_OK); })

// The number or truth value that a call gives.
#define GET(type, f, ...) ({ type value_; DO(f, __VA_ARGS__ __VA_OPT__(,) &value_); value_; })

// The handle that a call gives.
#define NEW(type, f, ...)                                                \
  ({ secant_##type##_free(NULL);                                         \
     (secant_##type *)keep(GET(secant_##type *, f, __VA_ARGS__),         \
                           (void (*)(void *))secant_##type##_free); })

// The bytes that a call gives: asked for with no room, then one byte too little, then just enough.
#define BYTES(f, ...) BYTES_IN_OUT(secant_##f, __VA_ARGS__ __VA_OPT__(,) &out_)
#define BYTES_IN_OUT(f, ...)                                                          \
  ({ secant_buffer out_ = {NULL, 0, 99};                                              \
     SWEEP(f, __VA_ARGS__);                                                           \
     secant_status asked_ = APPLY(f, SWEPT(__VA_ARGS__));                             \
     size_t len_ = out_.len;                                                          \
     CHECK(asked_ == (len_ ? SECANT_ERROR_SHORT_BUFFER : SECANT_OK));                 \
     if (len_) {                                                                      \
       out_ = (secant_buffer){NULL, len_, 99};                                        \
       CHECK(APPLY(f, SWEPT(__VA_ARGS__)) == SECANT_ERROR_NULL_POINTER && !out_.len); \
       out_ = (secant_buffer){memset(room(len_ - 1), 0x5a, len_ - 1), len_ - 1, 0};   \
       CHECK(APPLY(f, SWEPT(__VA_ARGS__)) == SECANT_ERROR_SHORT_BUFFER);              \
       CHECK(out_.len == len_), short_calls++;                                        \
       for (size_t i_ = 0; i_ < len_ - 1; i_++) CHECK(out_.data[i_] == 0x5a);         \
       out_ = (secant_buffer){room(len_), len_, 0};                                   \
       CHECK(APPLY(f, SWEPT(__VA_ARGS__)) == SECANT_OK && out_.len == len_);          \
     }                                                                                \
     (secant_bytes){out_.data, out_.len}; })

// A call that must fail with this error and these words.
#define FAILS(error, words, call) \
  CHECK((call) == SECANT_ERROR_##error && strstr(secant_error_message(), words))

// The same for a call that gives a handle, which must then be NULL.
#define NO_HANDLE(error, words, type, f, ...)                \
  ({ secant_##type *none_ = (secant_##type *)kept;           \
     FAILS(error, words, secant_##f(__VA_ARGS__, &none_));   \
     CHECK(none_ == NULL); })
