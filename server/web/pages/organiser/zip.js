// Writes a ZIP file whose entries are stored as they are, with no compression.

/** @typedef {{path: string, text: string, time: Date}} Entry */

/** What the format can count without its 64-bit extension. */
const MOST_ENTRIES = 0xfffe;
const MOST_BYTES = 0xfffffffe;

const VERSION = 20;
/** Some programs heed the flag for UTF-8 names only in a file that says it was made on Unix. */
const MADE_ON_UNIX = 0x300;
const ORDINARY_FILE = 0o100644 << 16;
const UTF8_NAME = 0x800;
const STORED = 0;
const SIGNATURES = { local: 0x04034b50, central: 0x02014b50, end: 0x06054b50, time: 0x5455 };

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  return ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 0xff] ^ (crc >>> 8), ~0);
}

/** @param {...number} values each of which becomes two bytes, the lower first */
function shorts(...values) {
  return values.flatMap((value) => [value & 0xff, (value >>> 8) & 0xff]);
}

/** @param {...number} values each of which becomes four bytes */
function longs(...values) {
  return values.flatMap((value) => shorts(value, value >>> 16));
}

/**
 * As MS-DOS kept it: in local time, to two seconds.
 * @param {Date} time
 */
function dosTime(time) {
  return shorts(
    (time.getHours() << 11) | (time.getMinutes() << 5) | (time.getSeconds() >> 1),
    ((time.getFullYear() - 1980) << 9) | ((time.getMonth() + 1) << 5) | time.getDate(),
  );
}

/**
 * An entry's local header with its data, and its record in the central directory.
 * @param {Entry} entry
 * @param {number} offset of the local header
 */
function encode({ path, text, time }, offset) {
  const [name, data] = [path, text].map((each) => new TextEncoder().encode(each));
  // The extended timestamp has the exact time, in UTC. Its 1 says that it is that of modification.
  const extra = [...shorts(SIGNATURES.time, 5), 1, ...longs(Math.floor(time.getTime() / 1000))];
  const common = [
    shorts(VERSION, UTF8_NAME, STORED),
    dosTime(time),
    longs(crc32(data), data.length, data.length),
    shorts(name.length, extra.length),
  ].flat();
  const local = [longs(SIGNATURES.local), common, [...name], extra];
  const central = [
    longs(SIGNATURES.central),
    shorts(MADE_ON_UNIX | VERSION),
    common,
    shorts(0, 0, 0), // no comment, the first disk, no internal attributes
    longs(ORDINARY_FILE, offset),
    [...name],
    extra,
  ];
  return { header: Uint8Array.from(local.flat()), data, record: Uint8Array.from(central.flat()) };
}

/** @param {Entry[]} entries */
export function zip(entries) {
  const files = [];
  const directory = [];
  let offset = 0;
  for (const entry of entries) {
    const { header, data, record } = encode(entry, offset);
    files.push(header, data);
    directory.push(record);
    offset += header.length + data.length;
  }
  if (entries.length > MOST_ENTRIES || offset > MOST_BYTES) {
    throw new Error("There is too much for one ZIP file. Use koth admin export instead.");
  }
  const size = directory.reduce((sum, { length }) => sum + length, 0);
  const end = [
    longs(SIGNATURES.end),
    shorts(0, 0, entries.length, entries.length), // one disk, which has all the entries
    longs(size, offset),
    shorts(0), // no comment
  ];
  return new Blob([...files, ...directory, Uint8Array.from(end.flat())]);
}
