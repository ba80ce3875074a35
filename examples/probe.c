/* Prints the value of a board and its best move.
 *
 *     cc probe.c $(pkg-config --cflags --libs awari) -o probe && ./probe ~/.local/share/awari */
#include <awari/awari.h>
#include <stdio.h>

int main(int argc, char** argv) {
  const uint8_t pits[AWARI_PITS] = {0, 0, 1, 0, 2, 1, 1, 2, 0, 1, 0, 0};
  awari_db* db = NULL;
  awari_value value;
  awari_root root;
  awari_error error;

  const bool ok = awari_open(argc > 1 ? argv[1] : ".", NULL, &db, &error) == AWARI_OK &&
                  awari_probe(db, pits, &value, &error) == AWARI_OK &&
                  awari_probe_root(db, pits, NULL, 0, 1000, &root, &error) == AWARI_OK;
  if (ok) {
    printf("value %d, best move %c\n", value.lower, 'A' + root.moves[0].pit);
  } else {
    fprintf(stderr, "%s\n", error.message);
  }
  awari_close(db);
  return ok ? 0 : 1;
}
