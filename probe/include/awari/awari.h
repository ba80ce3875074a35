/* Awari endgame tables for C, and for any language that can call it.
 *
 * A board is twelve pits as the player to move sees them: their own six in the order of sowing,
 * then the opponent's. It holds at most 48 stones.
 *
 *     11 10  9  8  7  6     the opponent's row
 *      0  1  2  3  4  5     the mover's row
 *
 * Its value is the stones that the mover will still capture minus those the opponent will.
 *
 * Failures: a call that takes an `awari_error` fills it in whenever it returns anything but
 * AWARI_OK; it may be null. Any other null pointer, and any impossible board, is AWARI_BAD_INPUT.
 * A call that reads tables may also return AWARI_DAMAGED, AWARI_NEWER_FORMAT, AWARI_SYSTEM or
 * AWARI_OUT_OF_MEMORY. The database stays usable after every failure.
 *
 * Packed tables: one is never resident, and relies on the smaller tables. Where it needs one that
 * is missing, the value is `known` but has wider bounds, and a single probe returns AWARI_MISSING
 * and names that table. One that holds other values is AWARI_DAMAGED.
 *
 * Changes: a table that is deleted or built again is noticed by awari_probe and awari_probe_window
 * within 10 ms, and by the other calls at once. awari_probe_resident and awari_probe_cached never
 * look: they go by the last awari_probe_root or awari_get_coverage.
 *
 * Threads: every call but awari_close may be made from any number of threads at once, on one
 * database or on several. There is no global state. */
#ifndef AWARI_AWARI_H
#define AWARI_AWARI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define AWARI_PITS 12
#define AWARI_MAX_MOVES 6

enum { AWARI_RULES_AWARI = 0, AWARI_RULES_ZODI = 1, AWARI_RULES_OWARE = 2 };

typedef enum awari_status {
  AWARI_OK = 0,
  AWARI_MISSING = 1,      /* the folder lacks a table that the answer needs */
  AWARI_NOT_RESIDENT = 2, /* only from awari_probe_resident */
  AWARI_BAD_INPUT = 3,
  AWARI_DAMAGED = 4,      /* a table's bytes are not the ones that were written */
  AWARI_NEWER_FORMAT = 5, /* a table was written by a later release */
  AWARI_SYSTEM = 6,       /* a file cannot be opened or read */
  AWARI_OUT_OF_MEMORY = 7,
  AWARI_NOT_CACHED = 8 /* only from awari_probe_cached */
} awari_status;

typedef struct awari_error {
  char message[1024]; /* names the file or input, the cause and the remedy */
} awari_error;

typedef struct awari_options {
  int rules;               /* one of AWARI_RULES_... */
  bool preload;            /* expand the resident tables on opening, not on first use */
  uint64_t resident_bytes; /* as many of the smallest tables as fit are kept whole in memory */
  uint64_t cache_bytes;    /* for blocks of the other tables; taken only as the cache fills */
} awari_options;

/* `lower` and `upper` are proved. Under awari and zodi they meet, unless a table is missing. Under
 * oware they often do not, and `estimate`, which lies between them, is then only a guess. */
typedef struct awari_value {
  int8_t lower;
  int8_t upper;
  int8_t estimate;
  bool exact; /* the bounds meet, and all three numbers are the value */
  bool known; /* false without a table: the bounds then allow anything, and `estimate` is 0 */
} awari_value;

/* The full game counts as 48, though it has no table 47: no capture takes a single stone. */
typedef struct awari_coverage {
  int stones;          /* the folder has all tables of 0 to this many stones; -1 for none */
  int resident_stones; /* the same for the tables that are in memory now */
} awari_coverage;

/* How the cache has served since the database was opened. A resident table's boards do not count.
 */
typedef struct awari_counters {
  uint64_t hits;   /* lookups that the cache answered */
  uint64_t misses; /* those that it did not, whether or not a file was then read */
  uint64_t blocks; /* decoded for them */
} awari_counters;

typedef struct awari_move {
  int pit; /* 0 to 5 */
  int captured;
  awari_value value;        /* for the player who makes it, with what it captures */
  uint8_t next[AWARI_PITS]; /* the board afterwards, as the next player sees it */
} awari_move;

typedef struct awari_root {
  awari_value value;
  /* Whether playing moves[0], again and again from a fresh call, collects `value.lower` against any
   * defence. False if the time ran out first, or a missing table hides the way. */
  bool progress;
  int move_count;                    /* 0 if there is no legal move, which ends the game */
  awari_move moves[AWARI_MAX_MOVES]; /* best first */
} awari_root;

typedef struct awari_distance {
  awari_value value;
  /* The plies until the side that is ahead captures, ends the game or betters its value, against
   * the longest defence. 0 unless the value is exact and not 0, or if the time ran out first. */
  int distance;
} awari_distance;

typedef struct awari_db awari_db;

/* The awari rules, a cache of 64 MiB and nothing resident. Cannot fail. */
awari_options awari_default_options(void);

/* Opens the tables of one rule set in a folder that exists; it may be empty, and tables built later
 * are found. `options` may be null for the defaults. Reads tables only to preload them. On failure
 * `*db` is null. */
awari_status awari_open(const char* folder, const awari_options* options, awari_db** db,
                        awari_error* error);

/* No other call on `db` may be running. Null is allowed. */
void awari_close(awari_db* db);

/* Looks at the folder, but reads no table. */
awari_status awari_get_coverage(const awari_db* db, awari_coverage* coverage, awari_error* error);

/* Returns AWARI_OK or AWARI_BAD_INPUT. */
awari_status awari_get_counters(const awari_db* db, awari_counters* counters);

/* The value of a board that has no history since the last capture, or AWARI_MISSING. */
awari_status awari_probe(const awari_db* db, const uint8_t pits[AWARI_PITS], awari_value* value,
                         awari_error* error);

/* The same for a search loop: it never locks, allocates or reads the disk. Returns AWARI_OK,
 * AWARI_NOT_RESIDENT or AWARI_BAD_INPUT, and writes `value` only with the first. */
awari_status awari_probe_resident(const awari_db* db, const uint8_t pits[AWARI_PITS],
                                  awari_value* value);

/* The same, but it also answers from the cache, which awari_probe fills. It never locks,
 * allocates or reads the disk either. Returns AWARI_OK, AWARI_NOT_CACHED or AWARI_BAD_INPUT. */
awari_status awari_probe_cached(const awari_db* db, const uint8_t pits[AWARI_PITS],
                                awari_value* value);

/* awari_probe for a search that needs the value only if it lies strictly between alpha and beta. It
 * reads no more than shows that lower >= beta or upper <= alpha, so the bounds may be wider than
 * those of awari_probe, under any rules. If neither holds they are the same. "At least 3?" is the
 * window 2, 3. It is AWARI_BAD_INPUT unless alpha < beta. */
awari_status awari_probe_window(const awari_db* db, const uint8_t pits[AWARI_PITS], int alpha,
                                int beta, awari_value* value, awari_error* error);

/* The values of `count` boards, twelve bytes each, with every block of a plain table decoded once.
 * A missing table is no failure here: its boards are not `known`. On failure no value is written.
 */
awari_status awari_probe_batch(const awari_db* db, const uint8_t* pits, size_t count,
                               awari_value* values, awari_error* error);

/* Ranks the moves of a game in progress, and finds one that keeps the value and makes progress.
 *
 * `history` holds the `history_count` boards that came before, oldest first, each as its own mover
 * saw it; those before the last capture may be left out. It may be null if the count is 0. It is
 * AWARI_BAD_INPUT if they do not lead to `pits` by legal moves, or if `pits` repeats a position,
 * since the game is then over. `milliseconds` limits the time, unless it is 0.
 *
 * With AWARI_MISSING, `root` is filled in too: with bounds that are wider, but still proved. */
awari_status awari_probe_root(const awari_db* db, const uint8_t pits[AWARI_PITS],
                              const uint8_t* history, size_t history_count, uint32_t milliseconds,
                              awari_root* root, awari_error* error);

/* Takes the same as awari_probe_root, and often longer. That call's first move is on this way.
 *
 * With AWARI_MISSING, `distance` is filled in too, but a shorter way may lead through that table.
 */
awari_status awari_probe_distance(const awari_db* db, const uint8_t pits[AWARI_PITS],
                                  const uint8_t* history, size_t history_count,
                                  uint32_t milliseconds, awari_distance* distance,
                                  awari_error* error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
