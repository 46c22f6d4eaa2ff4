/*
 * Gives Lua's code a fixed place in the cache lines. Left to chance, that changes with any edit, and
 * moves a search bot's speed by up to 13%. Of four places, 16 bytes in was the fastest: see
 * docs/performance.md.
 */
SECTIONS
{
  .text.lua : ALIGN(64) { QUAD(0) QUAD(0) *liblua*.a:lvm.o(.text) *liblua*.a:*(.text) }
}
INSERT AFTER .text;
